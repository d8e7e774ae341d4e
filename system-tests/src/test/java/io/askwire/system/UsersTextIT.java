package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Mail;
import io.askwire.system.harness.OnSharedRouter;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users write reaches the reader as they wrote it, and does nothing on the way. */
class UsersTextIT extends OnSharedRouter {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "如何读取日志？ ログの読み方を教えてください 🍺👩‍👩‍👧 Größe, and long enough to be folded in a header",
        "Why is List<String> not a List<Object> & \"so\" 'on' &amp;?",
        "<script>alert(1)</script><img src=x onerror=alert(1)>",
        "${body} ${env:HOME} $simple{exchangeId} ${unclosed",
        "{{env:HOME}} {{{body}}} {{#open}} {{>partial}} {{?x}}",
        "resource:file:pom.xml",
        "=?UTF-8?B?c3B5?= is an encoded word",
        "100%s of C:\\new\\table =41 $1"
      })
  void textArrivesUnchanged(String text) throws Exception {
    long question = database.ask(ASKER, text, "Asked: " + text);
    database.answer(question, ASKER, "Answered: " + text);

    List<Mail> mails = scenario.settle().mails();

    assertThat(mails)
        .extracting(Mail::subject)
        .containsExactlyInAnyOrder("[Askwire] " + text, "Re: [Askwire] " + text);
    assertThat(mails)
        .allSatisfy(
            mail -> {
              String written = (mail.subject().startsWith("Re:") ? "Answered: " : "Asked: ") + text;
              var page = Jsoup.parse(mail.html());
              assertThat(mail.text()).contains(written);
              assertThat(page.text()).contains(written);
              assertThat(page.select("script, img")).isEmpty();
              assertThat(mail.raw()).as("a server without 8BITMIME takes ASCII only").isASCII();
            });
  }

  @Test
  void lineBreaksInATitleAddNoHeader() throws Exception {
    database.ask(ASKER, "Hello\r\nBcc: other@example.com\nX-Added: yes\r\rEnd", "The body.");

    assertThat(scenario.settle().mails())
        .singleElement()
        .satisfies(
            mail -> {
              assertThat(mail.recipients()).containsExactly(ASKER);
              assertThat(mail.header("Bcc")).isNull();
              assertThat(mail.header("X-Added")).isNull();
              assertThat(mail.subject())
                  .contains("Hello", "X-Added: yes", "End")
                  .doesNotContain("\r", "\n");
            });
  }

  @Test
  void aLineWithOneDotDoesNotEndTheMail() throws Exception {
    String text = "Before\n.\nQUIT\n..\n  indented\nAfter";
    database.ask(ASKER, "The title", text);

    assertThat(scenario.settle().mails())
        .singleElement()
        .satisfies(mail -> assertThat(mail.text()).contains(text));
  }

  @Test
  void noLineIsTooLongForSmtp() throws Exception {
    database.ask(ASKER, null, "x".repeat(5000));

    assertThat(scenario.settle().mails())
        .singleElement()
        .satisfies(mail -> assertThat(mail.raw().lines()).allMatch(line -> line.length() <= 998));
  }

  @Test
  void anUnusualAddressIsMailed() throws Exception {
    database.ask("o'brien+x@example.com", "The title", "The body.");

    assertThat(scenario.settle().recipients()).containsExactly("o'brien+x@example.com");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "one@example.com, two@example.com",
        "one@example.com;two@example.com",
        "team:one@example.com,two@example.com;",
        "one@example.com>\r\nRCPT TO:<two@example.com",
        "nobody",
        ""
      })
  void whatIsNotOneAddressIsParkedAndCostsOthersNothing(String email) throws Exception {
    long question = database.ask(email, "The title", "The body.");
    database.answer(question, HELPER, "The answer.");

    assertThat(scenario.settle().recipients()).containsExactly(HELPER);
    assertThat(
            scenario.outboxRows(
                "state = 'parked' and last_reply <> '' and question_id = " + question))
        .isEqualTo(2);
  }
}
