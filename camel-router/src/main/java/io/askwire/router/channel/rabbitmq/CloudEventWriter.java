package io.askwire.router.channel.rabbitmq;

import static java.util.Objects.requireNonNullElse;

import io.askwire.router.aggregate.Answer;
import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import io.askwire.router.outbox.Headers;
import io.askwire.router.support.Json;
import java.time.Instant;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * Makes the change in the body a CloudEvents 1.0 JSON message.
 *
 * @param type the event's name, where it is not the change's own
 */
public record CloudEventWriter(String source, @Nullable String type) implements Processor {
  static final String ROUTING_KEY = "AskwireRoutingKey";

  private record CloudEvent(
      String specversion,
      String id,
      String source,
      String type,
      String subject,
      Instant time,
      String datacontenttype,
      Object data) {}

  private record QuestionData(long id, String email, String title, String text, int answerCount) {}

  private record AnswerData(long id, long questionId, String email, String text) {}

  @Override
  public void process(Exchange exchange) throws Exception {
    Message message = exchange.getMessage();
    Change change = message.getMandatoryBody(Change.class);
    Question question = change.question();
    Answer answer = change.answer();
    String name = requireNonNullElse(type, change.type());
    String id = change.id() + "." + name;
    Object data =
        name.startsWith("answer.") && answer != null
            ? new AnswerData(answer.id(), answer.questionId(), answer.email(), answer.text())
            : new QuestionData(
                question.id(),
                question.email(),
                question.title(),
                question.text(),
                change.answerCount());
    message.setBody(
        Json.write(
            new CloudEvent(
                "1.0",
                id,
                source,
                "askwire." + name,
                "question/" + question.id(),
                change.time(),
                "application/json",
                data)));
    message.setHeader(Headers.MESSAGE_ID, id);
    message.setHeader(Exchange.CONTENT_TYPE, "application/cloudevents+json");
    message.setHeader(ROUTING_KEY, name);
  }
}
