package io.askwire.app.database;

import io.askwire.app.settings.DatabaseLogin;
import io.askwire.app.settings.Settings;
import io.quarkus.arc.Unremovable;
import io.quarkus.credentials.CredentialsProvider;
import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.ds.PGSimpleDataSource;

/** Hands the login over directly: as a configuration value, a password's "${" would be expanded. */
@Singleton
@Unremovable
class Credentials implements CredentialsProvider, FlywayConfigurationCustomizer {
  private final DatabaseLogin login;

  Credentials(Settings settings) {
    this.login = settings.database();
  }

  @Override
  public Map<String, String> getCredentials(String providerName) {
    Map<String, String> credentials = new HashMap<>();
    login.user().ifPresent(user -> credentials.put(USER_PROPERTY_NAME, user));
    login.password().ifPresent(password -> credentials.put(PASSWORD_PROPERTY_NAME, password));
    return credentials;
  }

  /** Migrations get connections of their own, free of the pool's short timeouts. */
  @Override
  public void customize(FluentConfiguration flyway) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    login.user().ifPresent(source::setUser);
    login.password().ifPresent(source::setPassword);
    source.setLoginTimeout(5);
    source.setUrl(login.url());
    flyway.dataSource(source);
  }
}
