package io.askwire.app.database;

import io.askwire.app.settings.Settings;
import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Gives migrations connections of their own, free of the pool's short timeouts. */
@Singleton
class MigrationConnections implements FlywayConfigurationCustomizer {
  private final Settings settings;

  MigrationConnections(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void customize(FluentConfiguration flyway) {
    flyway.dataSource(settings.database().unpooled());
  }
}
