package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A router that cannot start says why in one line. */
class RouterStartIT {
  @ParameterizedTest
  @CsvSource({
    "ASKWIRE_DB_URL, ''",
    "ASKWIRE_DB_URL, postgres://user:hunter2@127.0.0.1/askwire",
    "ASKWIRE_SMTP_URL, imap://user:hunter2@127.0.0.1",
    "ASKWIRE_AMQP_URL, amqp://user:hunter2@not a host",
    "ASKWIRE_MAIL_FROM, not an address",
    "ASKWIRE_PUBLIC_URL, qa.example.com",
    "ASKWIRE_ROUTER_PORT, eighty",
    "ASKWIRE_ROUTES_DIR, no/such/folder",
    "TWITTER_ACCESS_TOKEN_SECRET, ''"
  })
  void aWrongSettingIsNamed(String name, String value) throws Exception {
    try (var scenario = Scenario.withTables()) {
      scenario.settings.put(name, value);

      assertThat(complaint(scenario)).contains(name).doesNotContain("hunter2");
    }
  }

  @Test
  void aTakenPortIsNamed() throws Exception {
    try (var scenario = Scenario.withTables();
        var taken =
            new ServerSocket(scenario.console.port(), 1, InetAddress.getLoopbackAddress())) {
      assertThat(complaint(scenario))
          .contains(Integer.toString(taken.getLocalPort()), "ASKWIRE_ROUTER_PORT");
    }
  }

  @Test
  void aWrongWalLevelIsNamed() throws Exception {
    try (var postgres = Postgres.embedded(Map.of("wal_level", "replica"));
        var scenario = new Scenario(postgres)) {
      scenario.database.createTables();

      assertThat(complaint(scenario)).contains("wal_level", "logical");
    }
  }

  private static String complaint(Scenario scenario) {
    Program router = scenario.launch("router");
    assertThat(router.awaitExit()).isNotZero();
    assertThat(router.log()).doesNotContain("\tat ", "hunter2");
    List<String> lines = router.log().lines().filter(line -> line.startsWith("askwire: ")).toList();
    assertThat(lines).hasSize(1);
    return lines.get(0);
  }
}
