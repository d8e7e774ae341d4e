package io.askwire.app.database;

import io.askwire.app.settings.Settings;
import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.ds.PGSimpleDataSource;

/** Gives migrations connections of their own, free of the pool's short timeouts. */
@Singleton
class MigrationConnections implements FlywayConfigurationCustomizer {
  private static final int LOGIN_SECONDS = 5;

  private final Settings settings;

  MigrationConnections(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void customize(FluentConfiguration flyway) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setLoginTimeout(LOGIN_SECONDS);
    source.setUrl(settings.database().urlWithLogin());
    flyway.dataSource(source);
  }
}
