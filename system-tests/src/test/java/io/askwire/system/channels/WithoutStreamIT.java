package io.askwire.system.channels;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A broker that refuses the stream, as one without stream queues does. */
class WithoutStreamIT {
  @Test
  void theErrorSaysHowToTurnItOffAndEventsThenWaitForAQueue() throws Exception {
    try (var scenario = Scenario.withTables();
        var connection = scenario.useRabbitMq().connect()) {
      var console = new Console(scenario.console);
      var channel = connection.createChannel();
      channel.queueDeclare(RabbitMq.EVENTS, true, false, false, Map.of());
      var routes = new RoutesFolder(scenario.copyRoutes());
      routes.replace(
          "events.yaml",
          "- to: cloudevent",
          "- setHeader: {name: Tenant, constant: beer}\n        - to: cloudevent");
      Program router = scenario.startRouter();
      scenario.database.ask("ada@example.com", "The title", "The body.");
      awaitError(console, "set ASKWIRE_AMQP_STREAM=off");

      router.stop();
      scenario.settings.put("ASKWIRE_AMQP_STREAM", "off");
      scenario.startRouter();
      awaitError(console, "no queue is bound to askwire.events for question.created");
      channel.queueBind(RabbitMq.EVENTS, RabbitMq.EVENTS, "#");

      scenario.awaitOutboxRows(1, "channel = 'rabbitmq' and state = 'delivered'");
      var event = channel.basicGet(RabbitMq.EVENTS, true);
      assertThat(event.getMessageCount()).isZero();
      assertThat(event.getProps().getHeaders()).hasToString("{Tenant=beer}");
    }
  }

  private static void awaitError(Console console, String text) {
    await(text)
        .untilAsserted(
            () ->
                assertThat(console.channel("rabbitmq").at("/lastError/reply").asText())
                    .contains(text));
  }
}
