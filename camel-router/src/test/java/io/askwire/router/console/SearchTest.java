package io.askwire.router.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "155",
        "#155",
        "question 155",
        "Question #155.",
        "Question 155: Why?",
        "question/155",
        "Q155",
        "http://localhost:8080/thread/155",
        "<https://qa.example.com/thread/155#answer-7>",
        "https://qa.example.com/question/155/answer/7",
        "/thread/155?page=2",
        "<question-155@example.com>"
      })
  void findsAQuestion(String pasted) {
    assertThat(Search.of(pasted)).isEqualTo(new Search(155L, null, null, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a+b@example.com",
        "A+B@Example.com,",
        "mailto:a+b@example.com",
        "MAILTO:a%2Bb%40example.com?subject=Hi%20x@y",
        "\"Lovelace, Ada\" <a+b@example.com>",
        "To: a+b@example.com",
        "[a+b@example.com](mailto:a+b@example.com)",
        "https://qa.example.com/unsubscribe/NzphK2JAZXhhbXBsZS5jb20.c2lnbmF0dXJl"
      })
  void findsAnAddress(String pasted) {
    assertThat(Search.of(pasted)).isEqualTo(new Search(null, "a+b@example.com", null, true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "<%s@example.com>", "Message-ID: <%s@example.com>"})
  void findsAMessageId(String form) {
    String id = "c198c586-1961aa0-hp3k0z9q4w-1-1.0123456789abcdef";

    assertThat(Search.of(form.replace("%s", id))).isEqualTo(new Search(null, null, id, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ada",
        "a@example.com, b@example.com",
        "https://qa.example.com/tags",
        "99999999999999999999",
        "..."
      })
  void saysWhatItDoesNotUnderstand(String pasted) {
    assertThat(Search.of(pasted).understood()).isFalse();
  }
}
