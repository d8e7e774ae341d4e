package io.askwire.system.operations;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.util.Map;

/** Ways to run a scenario's programs that these tests share. */
final class Programs {
  static final Map<String, String> MAIL_SIGN_IN =
      Map.of("ASKWIRE_AUTH", "mail", "ASKWIRE_ALLOWED_DOMAINS", "example.com");

  private Programs() {}

  static void logInAs(Scenario scenario, String role) {
    scenario.settings.put("ASKWIRE_DB_USER", role);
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
