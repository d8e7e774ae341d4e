package io.askwire.launcher;

import io.askwire.launcher.inbox.Inbox;
import io.askwire.launcher.postgres.Postgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Starts the parts and keeps them running. The programs stop first, so that the router can settle
 * what it has in flight while the inbox and the database are still there.
 */
final class Up {
  private static final Duration STARTING_POLL = Duration.ofMillis(50);
  private static final Duration RUNNING_POLL = Duration.ofMillis(250);

  private final Options options;
  private final Settings settings;
  private final StopSignal stop;
  private final boolean needsInbox;

  Up(Options options, Settings settings, StopSignal stop) {
    this.options = options;
    this.settings = settings;
    this.stop = stop;
    needsInbox = settings.needsMailServer() || settings.needsX();
  }

  void run() throws IOException {
    try (var data = DataFolder.claim(options.data())) {
      data.mark().stopLeftovers(Program.TIME_TO_STOP);
      Postgres.stopLeftover(data.path(), data.mark().postgresSetting());
      requireFreePorts();
      try (var postgres =
              settings.needsDatabase()
                  ? Postgres.in(data.path(), data.mark().postgresSetting())
                  : null;
          var inbox =
              needsInbox
                  ? new Inbox(
                      settings.inbox().port(),
                      new Inbox.Receives(settings.needsMailServer(), settings.needsX()))
                  : null) {
        runPrograms(data.mark(), postgres, inbox);
      }
    }
  }

  private void requireFreePorts() {
    var addresses = new ArrayList<Address>();
    addresses.add(settings.app());
    addresses.add(settings.router());
    if (needsInbox) {
      addresses.add(settings.inbox());
    }
    Address.requireFree(addresses);
  }

  private void runPrograms(Mark mark, @Nullable Postgres postgres, @Nullable Inbox inbox)
      throws IOException {
    var environment = settings.environmentWith(settingsOf(postgres, inbox));
    // qa-app takes about as long to load as a new database takes to make, so the two overlap.
    try (var app = start(settings.app(), environment, mark, "app", "--when-told")) {
      if (postgres != null) {
        postgres.start();
      }
      if (stop.isRaised()) {
        return;
      }
      // Named again, qa-app stops first.
      try (var router = start(settings.router(), environment, mark, "router");
          app) {
        supervise(app, router, postgres, Banner.text(settings, postgres, inbox));
      }
    }
  }

  private void supervise(Service app, Service router, @Nullable Postgres postgres, String banner)
      throws IOException {
    boolean announced = false;
    while (!stop.comesWithin(announced ? RUNNING_POLL : STARTING_POLL)) {
      if (postgres != null) {
        postgres.requireAlive();
      }
      // A post that came before the router was first ready would notify nobody.
      boolean routerIsReady = router.tend(stop);
      if (routerIsReady && !announced) {
        app.release();
      }
      if (app.tend(stop) && routerIsReady && !announced) {
        System.out.println(banner);
        announced = true;
      }
    }
    System.out.println("Stopping");
  }

  private Map<String, String> settingsOf(@Nullable Postgres postgres, @Nullable Inbox inbox)
      throws IOException {
    var supplied = new HashMap<String, String>();
    if (postgres != null) {
      supplied.put(Settings.DB_URL, postgres.jdbcUrl());
      supplied.put(Settings.DB_USER, Postgres.USER);
      supplied.put(Settings.DB_PASSWORD, postgres.password());
    }
    if (inbox != null && settings.needsMailServer()) {
      supplied.put(Settings.SMTP_URL, "smtp://127.0.0.1:" + inbox.smtpPort());
    }
    if (settings.needsX()) {
      supplied.put(Settings.X_URL, settings.inbox().url("").toString());
    }
    return supplied;
  }

  /** Goes through the script, which is the one place that knows the jars and the JVM's flags. */
  private Service start(
      Address address, Map<String, String> environment, Mark mark, String... command)
      throws IOException {
    var script = new ProcessBuilder("sh", options.home().resolve("askwire").toString());
    script.command().addAll(List.of(command));
    script.environment().clear();
    script.environment().putAll(environment);
    script.environment().put("ASKWIRE_BUILD", "off");
    script.environment().merge("JAVA_OPTS", mark.jvmFlag(), (theirs, ours) -> ours + " " + theirs);
    return new Service(command[0], script, address.url("/q/health/ready"));
  }
}
