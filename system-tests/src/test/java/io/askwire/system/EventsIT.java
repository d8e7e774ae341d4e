package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Event;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The CloudEvents that reach RabbitMQ. */
class EventsIT {
  @AutoClose private static Scenario scenario;
  private static Database database;
  private static RabbitMq rabbit;

  @BeforeAll
  static void startRouter() throws Exception {
    scenario = Scenario.withTables();
    database = scenario.database;
    rabbit = scenario.useRabbitMq();
    scenario.startRouter();
  }

  @BeforeEach
  void startFromQuiet() throws Exception {
    scenario.settle();
  }

  @Test
  void everyCreateEditAndDeleteIsPublishedInOrder() throws Exception {
    long question = database.askPopular("The title");
    database.execute("update question set updated_at = now() where id = ?", question);
    database.execute("update question set title = 'New' where id = ?", question);
    database.execute("update answer set text = text where question_id = ?", question);
    database.execute(
        "update answer set text = 'New' where email like 'first%' and question_id = ?", question);
    database.execute("delete from answer where text = 'New' and question_id = ?", question);
    database.execute("delete from question where id = ?", question);

    Sent sent = scenario.settle();

    assertThat(sent.eventKeys())
        .containsExactly(
            "question.created",
            "answer.created",
            "answer.created",
            "answer.created",
            "question.popular",
            "question.edited",
            "answer.edited",
            "answer.deleted",
            "question.deleted",
            "answer.deleted",
            "answer.deleted");
    assertThat(sent.events()).extracting(Event::id).doesNotHaveDuplicates();
    assertThat(sent.events())
        .allSatisfy(
            event -> {
              assertThat(event.subject()).isEqualTo("question/" + question);
              assertThat(event.body().path("specversion").asText()).isEqualTo("1.0");
              assertThat(event.body().path("type").asText()).isEqualTo("askwire." + event.key());
              assertThat(event.body().path("source").asText()).isNotEmpty();
              assertThat(OffsetDateTime.parse(event.body().path("time").asText()).toInstant())
                  .isBetween(Instant.now().minusSeconds(600), Instant.now());
              assertThat(event.properties().getMessageId()).isEqualTo(event.id());
              assertThat(event.properties().getContentType())
                  .isEqualTo("application/cloudevents+json");
              assertThat(event.properties().getDeliveryMode()).as("persistent").isEqualTo(2);
            });
  }

  @Test
  void dataIsThePostAsItWasWritten() throws Exception {
    String text = "\"quoted\" \\ \n\t ${body} {{env:HOME}} <b>酒🍺</b> \", \"id\": 0";
    long question = database.ask("asker@example.com", "The title", text);
    long answer = database.answer(question, "helper@example.com", text);
    database.execute("delete from answer where id = ?", answer);

    JsonNode asked =
        json(
            Map.of(
                "id",
                question,
                "email",
                "asker@example.com",
                "title",
                "The title",
                "text",
                text,
                "answerCount",
                0));
    JsonNode answered =
        json(
            Map.of(
                "id", answer, "questionId", question, "email", "helper@example.com", "text", text));
    assertThat(scenario.settle().events())
        .extracting(Event::data)
        .containsExactly(asked, answered, answered);
  }

  @Test
  void truncateNotifiesNobody() throws Exception {
    database.askPopular("The title");
    scenario.settle();

    database.execute("truncate question cascade");

    assertThat(scenario.settle()).matches(Sent::isEmpty);
  }

  @Test
  void theExchangeIsADurableTopicAndTheStreamIsBounded() throws Exception {
    try (var connection = rabbit.connect()) {
      // The broker refuses a declaration that differs from what exists, and names the difference.
      var channel = connection.createChannel();
      channel.exchangeDeclarePassive(RabbitMq.EVENTS);
      channel.exchangeDeclare(RabbitMq.EVENTS, "topic", true);
      assertThatThrownBy(
              () ->
                  channel.queueDeclare(
                      RabbitMq.EVENTS, true, false, false, Map.of("x-queue-type", "stream")))
          .rootCause()
          .hasMessageFindingMatch("inequivalent arg 'x-max-(age|length-bytes)'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exchange", "binding"})
  void aMissingRouteToTheStreamSwallowsNothing(String missing) throws Exception {
    try (var connection = rabbit.connect()) {
      var channel = connection.createChannel();
      if (missing.equals("exchange")) {
        channel.exchangeDelete(RabbitMq.EVENTS);
      } else {
        channel.queueUnbind(RabbitMq.EVENTS, RabbitMq.EVENTS, "#");
      }
    }

    database.ask("asker@example.com", "The title", "The body.");

    assertThat(scenario.settle().eventKeys()).containsExactly("question.created");
  }

  @Test
  void eachQuestionsEventsKeepTheirOrderAcrossAnOutage() throws Exception {
    List<Long> questions =
        Stream.generate(() -> database.ask("asker@example.com", "Edited", "0")).limit(5).toList();
    var stopped = CompletableFuture.runAsync(rabbit::stop);
    int edits = 0;
    try {
      while (!stopped.isDone() || edits < 20) {
        edit(++edits);
      }
      scenario.awaitCaptured();
      scenario.awaitOutboxRows(0, "channel = 'mail' and state not in ('delivered', 'withheld')");
    } finally {
      stopped.join();
      rabbit.start();
    }
    for (int last = edits + 20; edits < last; ) {
      edit(++edits);
    }

    List<Event> events = scenario.settle().events();

    // What the broker stored but had not yet confirmed comes again, under the same id.
    for (long question : questions) {
      assertThat(
              events.stream()
                  .filter(event -> event.subject().equals("question/" + question))
                  .map(event -> Map.entry(event.id(), Integer.parseInt(event.text())))
                  .distinct()
                  .map(Map.Entry::getValue))
          .containsExactlyElementsOf(IntStream.rangeClosed(0, edits).boxed().toList());
    }
  }

  private static void edit(int version) {
    database.execute(
        "update question set text = ? where title = 'Edited'", Integer.toString(version));
  }

  private static JsonNode json(Map<String, ?> fields) {
    return Json.parse(Json.write(fields));
  }
}
