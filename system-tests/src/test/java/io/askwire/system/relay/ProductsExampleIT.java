package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProductsExampleIT {
  private static final String EXAMPLE = "examples/relay-products/";

  @Test
  void theConsumerPrintsEachProductFromTheStreamQueue() throws Exception {
    RabbitMq rabbit = RabbitMq.emptied();
    Database database = Postgres.shared().createDatabase();
    Terminal.psql(database, "-f", EXAMPLE + "table.sql").awaitSuccess();
    String to =
        rabbit.url()
            + "?exchange=products&exchangeType=direct&routingKey=products&queueType=stream";
    try (var relay =
            RunningRelay.start(
                database, List.of("--prefix", "shop", "--tables", "products", "--to", to));
        Program inserts = Terminal.psql(database, "-f", EXAMPLE + "insert.sql")) {
      relay.await("the snapshot and an insert are delivered", () -> relay.delivered() >= 2);
      try (Program consumer = Terminal.java(EXAMPLE + "Print.java", rabbit.url())) {
        consumer.awaitLog("c 3 ");
        inserts.stop();
        database.execute("insert into products (name, price) values ('The last', 0.5)");
        consumer.awaitLog("The last 0.50\n");
        assertThat(consumer.log().lines().filter(line -> line.matches("[rcud] .*")))
            .containsExactlyElementsOf(
                database.strings(
                    "select concat_ws(' ', case id when 1 then 'r' else 'c' end, id, name, price) from products order by id"));
      }
    }
    try (Connection connection = rabbit.connect()) {
      // The broker would refuse this if the exchange were of another type.
      connection.createChannel().exchangeDeclare("products", "direct", true);
    }
  }
}
