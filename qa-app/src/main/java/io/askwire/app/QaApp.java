package io.askwire.app;

import io.askwire.app.database.Migrations;
import io.askwire.app.database.Opening;
import io.askwire.app.settings.CannotStart;
import io.askwire.app.settings.Settings;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.util.List;
import org.jboss.logging.Logger;

/** Checks the settings, starts Quarkus, brings the schema up to date and serves until stopped. */
@QuarkusMain
public class QaApp implements QuarkusApplication {
  private static final Logger LOG = Logger.getLogger(QaApp.class);

  private final Settings settings;
  private final Migrations migrations;
  private final Opening opening;
  private final Housekeeping housekeeping;

  QaApp(Settings settings, Migrations migrations, Opening opening, Housekeeping housekeeping) {
    this.settings = settings;
    this.migrations = migrations;
    this.opening = opening;
    this.housekeeping = housekeeping;
  }

  public static void main(String... args) {
    try {
      Settings settings = Settings.fromEnvironment();
      settings.listener().requireFree();
      System.setProperty("quarkus.http.host", settings.listener().address().getHostAddress());
      System.setProperty("quarkus.http.port", Integer.toString(settings.listener().port()));
      System.setProperty("quarkus.datasource.jdbc.url", settings.database().urlWithLogin());
      settings.exportSignIn();
    } catch (CannotStart refusal) {
      System.exit(report(refusal));
    }
    // Gate makes the same check, and says what is wrong.
    System.setProperty("vertx.disableURIValidation", "true");
    Quarkus.run(QaApp.class, args);
  }

  @Override
  public int run(String... args) throws InterruptedException, IOException {
    try {
      migrations.applyWhenReachable();
    } catch (CannotStart refusal) {
      return report(refusal);
    }
    if (!opening.open(List.of(args))) {
      return 0;
    }
    housekeeping.start();
    settings.obstacleToSignIn().ifPresent(LOG::warn);
    LOG.infof("qa-app is ready at %s", settings.publicUrl());
    Quarkus.waitForExit();
    return 0;
  }

  private static int report(CannotStart refusal) {
    System.err.println("askwire: " + refusal.getMessage());
    return 1;
  }
}
