package io.askwire.system.site;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditorAndPhoneIT extends OnOpenSite {
  @ParameterizedTest
  @CsvSource({
    "[data-lines='- '], 10, 10, li, some words",
    "[data-lines='> '], 10, 10, blockquote, some words",
    "[data-before='**'], 0, 5, strong, some",
    "[data-before='*'], 6, 8, em, or"
  })
  void theToolbarWritesMarkdownThatRenders(
      String button, int from, int to, String element, String words) {
    open("thread");
    browser.type("#text", "some words");
    browser.run("document.getElementById('text').setSelectionRange(%d, %d)".formatted(from, to));

    browser.click(button);

    browser.awaitTexts("#preview " + element, words);
  }

  @Test
  void similarQuestionsLeaveTheTextBoxWhereItIs() {
    browser.open(scenario.app.url("/ask"));
    double top = browser.box("#text", "top");

    browser.type("#title", "The title");

    await("similar questions").until(() -> !browser.texts("#similar a").isEmpty());
    assertThat(browser.box("#text", "top")).isEqualTo(top);
  }

  @Test
  void aNewcomerIsInvitedToChooseAName() {
    browser.awaitTexts(".invitation a", "Choose a name");
    browser.screenshot("list");
  }

  @Test
  void aPhoneGivesAPostItsWholeWidthWithFollowAboveTheAnswers() {
    scenario.database.execute(
        "update question set text = ? where id = ?",
        "Which one?\n\n"
            + "| A_rather_wide_heading ".repeat(5)
            + "|\n"
            + "|-".repeat(5)
            + "|\n|1|2|3|4|5|",
        question);
    scenario.database.answer(question, "bob@example.com", LONG_TEXT);

    browser.asPhone(
        () -> {
          open("thread");
          browser.screenshot("phone");
          assertThat(browser.box("#question .prose", "width")).isGreaterThan(320);
          assertThat(browser.box("#question .foot a", "height")).isGreaterThanOrEqualTo(40);
          assertThat(browser.box("#follow", "top")).isLessThan(browser.box("#answers", "top"));
          assertThat(browser.run("return document.documentElement.scrollWidth")).isEqualTo(390L);
        });
  }
}
