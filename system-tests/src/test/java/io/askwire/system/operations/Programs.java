package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.util.Map;

/** Ways to run a scenario's programs that these tests share. */
final class Programs {
  static final Map<String, String> MAIL_SIGN_IN =
      Map.of("ASKWIRE_AUTH", "mail", "ASKWIRE_ALLOWED_DOMAINS", "example.com");

  /** A further process, on a port of its own. */
  record Instance(Program program, Http http) {
    Instance awaitReady() {
      program.awaitReady(http.port());
      return this;
    }
  }

  private Programs() {}

  static Instance launchAnother(Scenario scenario, String... arguments) {
    var http = new Http(Machine.freePort());
    String setting = arguments[0].equals("app") ? "ASKWIRE_HTTP_PORT" : "ASKWIRE_ROUTER_PORT";
    String usual = scenario.settings.put(setting, Integer.toString(http.port()));
    Program program = scenario.launch(arguments);
    scenario.settings.put(setting, usual);
    return new Instance(program, http);
  }

  static void logInAs(Scenario scenario, String role) {
    scenario.settings.put("ASKWIRE_DB_USER", role);
  }

  /** Waits for a command to end well, and returns its output. */
  static String succeed(Program command) {
    assertThat(command.awaitExit()).as(command.log()).isZero();
    return command.log();
  }

  static void awaitCallForResync(Program router, Http console) {
    router.awaitThat(
        "it asks for a resync",
        () -> {
          Http.Response health = console.get("/q/health/ready");
          return health.status() == 503 && health.body().contains("resync");
        });
  }
}
