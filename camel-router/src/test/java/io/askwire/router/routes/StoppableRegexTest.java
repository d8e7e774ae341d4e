package io.askwire.router.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppableRegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "${body.question.text} regex '\\d+'; true",
        "${body.question.text} regex '\\d'; false",
        "${body.question.text} !regex '\\d'; true",
        "${body.answer} regex '.*'; false",
        "${body.question.id} == 2 || ${body.question.text} regex '1.'; true",
        "${body.question.id} == 2 && ${body.question.text} regex '.*'; false"
      })
  void meansWhatCamelsOwnDoes(String predicate, boolean holds) {
    var stoppable = new DefaultCamelContext();
    stoppable.getRegistry().bind(StoppableRegex.NAME, new StoppableRegex());

    for (DefaultCamelContext context : List.of(new DefaultCamelContext(), stoppable)) {
      context.start();
      var exchange = new DefaultExchange(context);
      exchange.getMessage().setBody(Folders.asked("12"));
      var language = context.resolveLanguage("simple");

      assertThat(language.createPredicate(predicate).matches(exchange))
          .as(language.getClass().getName())
          .isEqualTo(holds);
      context.stop();
    }
  }
}
