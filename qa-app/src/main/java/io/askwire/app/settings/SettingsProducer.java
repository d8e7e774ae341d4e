package io.askwire.app.settings;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the settings injectable. */
class SettingsProducer {
  @Produces
  @Singleton
  Settings settings() {
    return Settings.fromEnvironment();
  }
}
