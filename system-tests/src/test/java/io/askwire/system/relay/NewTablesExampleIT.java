package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewTablesExampleIT {
  private static final String EXAMPLE = "examples/relay-new-tables/";

  @Test
  void tablesCreatedAfterTheStartAreReadBackBySubject() {
    Database database = Postgres.shared().createDatabase();
    try (var nats = new NatsServer();
        var relay =
            RunningRelay.start(
                database,
                List.of("--prefix", "shop", "--tables", "public.*", "--to", nats.url()))) {
      Terminal.psql(database, "-f", EXAMPLE + "changes.sql").awaitSuccess();
      relay.await("every change is delivered", () -> relay.delivered() == 7);

      Program customers = Terminal.java(EXAMPLE + "Read.java", nats.url(), "shop.public.customers");
      Program orders = Terminal.java(EXAMPLE + "Read.java", nats.url(), "shop.public.orders");
      assertThat(printedBy(customers))
          .containsExactly(
              "c {\"id\":1,\"city\":\"Lyon\"}",
              "c {\"id\":2,\"city\":\"Oslo\"}",
              "u {\"id\":2,\"city\":\"Bergen\"}");
      assertThat(printedBy(orders))
          .containsExactly(
              "c {\"id\":1,\"customer\":1,\"state\":\"new\"}",
              "c {\"id\":2,\"customer\":2,\"state\":\"new\"}",
              "u {\"id\":1,\"customer\":1,\"state\":\"paid\"}",
              "d {\"id\":2,\"customer\":null,\"state\":null}");
    }
  }

  private static List<String> printedBy(Program reader) {
    return reader.awaitSuccess().lines().toList();
  }
}
