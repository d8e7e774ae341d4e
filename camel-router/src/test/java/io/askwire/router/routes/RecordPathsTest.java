package io.askwire.router.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import java.time.Instant;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordPathsTest {
  @AutoClose private static final CamelContext STOCK = new DefaultCamelContext();
  @AutoClose private static final CamelContext OURS = new DefaultCamelContext();

  private final Question question =
      new Question(7, "a@example.com", "${body} {{title}}", "Text", List.of("java"), false);
  private final Change change =
      new Change("1", Change.QUESTION_CREATED, Instant.EPOCH, question, null, 3, "/");

  @BeforeAll
  static void start() {
    OURS.getRegistry().bind(RecordPaths.NAME, new RecordPaths());
    OURS.start();
    STOCK.start();
    assertThat(OURS.resolveLanguage("bean")).isInstanceOf(RecordPaths.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${body.question.title}",
        "${body.question.id}",
        "${body.question.tags}",
        "${body.question.tags[0]}",
        "${body.question.title.length()}",
        "${body.answerCount}",
        "${body.edited}",
        "${body.answer}",
        "${body.answer?.email}",
        "${body.answer.email}",
        "${body.question.titel}",
        "${body.question..title}"
      })
  void givesWhatCamelGives(String path) {
    assertThat(valueOrFailure(OURS, path)).isEqualTo(valueOrFailure(STOCK, path));
  }

  private Object valueOrFailure(CamelContext context, String path) {
    var exchange = new DefaultExchange(context);
    exchange.getMessage().setBody(change);
    try {
      return context
          .resolveLanguage("simple")
          .createExpression(path)
          .evaluate(exchange, Object.class);
    } catch (RuntimeException e) {
      return e.getClass();
    }
  }
}
