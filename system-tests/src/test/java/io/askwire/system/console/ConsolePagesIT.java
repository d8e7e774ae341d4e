package io.askwire.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import io.askwire.system.harness.Database;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The console in a real browser. */
class ConsolePagesIT extends OnSharedConsole {
  private static final String MARKUP = "<img src=x onerror=alert(1)> \"&amp; {{link}}";

  @AutoClose private static Browser browser;

  @BeforeAll
  static void openBrowser() {
    browser = new Browser();
  }

  @AfterEach
  void theBrowserHasNoComplaint() {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void theOverviewShowsCaptureChannelsAndRules() {
    browser.open(scenario.console.url("/"));

    assertThat(browser.texts("#capture dd")).hasSize(4).startsWith("streaming").doesNotContain("");
    assertThat(browser.texts(".cards h2 a")).containsExactly("mail", "x");
    assertThat(browser.texts("#channel-rabbitmq"))
        .singleElement()
        .asString()
        .contains("ASKWIRE_AMQP_URL");
    assertThat(browser.texts(".cards svg")).hasSize(2);
    assertThat(browser.texts("#rules tbody th small"))
        .containsExactly(
            "events.yaml",
            "mail-accepted.yaml",
            "mail-answer-author.yaml",
            "mail-answer-to-asker.yaml",
            "mail-answer-to-followers.yaml",
            "mail-question.yaml",
            "mail-tag-followers.yaml",
            "popular-question.yaml");
  }

  @Test
  void aPausedChannelsBacklogGrowsWithoutAReload() throws Exception {
    browser.open(scenario.console.url("/"));
    browser.click("#channel-mail [formaction$=pause]");
    browser.awaitTexts("#channel-mail .state", "paused");

    database.askMany(3);
    browser.awaitTexts("#channel-mail .backlog", "3");

    browser.click("#channel-mail [formaction$=resume]");
    browser.awaitTexts("#channel-mail .state", "up");
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(3));
  }

  @Test
  void aMissingMailIsLookedUpAndRetried() throws Exception {
    parkMail("lost+tag@example.com", "Where is it?", NO_SUCH_USER);
    browser.open(scenario.console.url("/"));

    lookUp("lost+tag@example.com");
    browser.awaitTexts(".message h2", "[Askwire] Where is it?");
    assertThat(browser.texts(".message .reply")).singleElement().asString().contains(NO_SUCH_USER);
    browser.click(".message [formaction*=retry]");
    browser.awaitTexts(".message button");

    assertThat(scenario.settle().recipients()).containsExactly("lost+tag@example.com");
    browser.click(".message .note a");
    browser.awaitTexts(".message .state", "delivered");
  }

  @Test
  void aDiscardAsksFirst() throws Exception {
    parkMail("unwanted@example.com", "The title", NO_SUCH_USER);
    browser.open(scenario.console.url("/messages?q=unwanted@example.com"));

    browser.click(".message .danger");
    browser.dismissDialog();
    assertThat(console.channel("mail").path("parked").asInt()).isOne();
    browser.click(".message .danger");
    browser.acceptDialog();

    browser.awaitTexts(".message .state", "discarded");
  }

  @Test
  void titlesRepliesAndSearchesStayText() throws Exception {
    parkMail("markup@example.com", MARKUP, "550 " + MARKUP);

    browser.open(scenario.console.url("/"));
    assertThat(browser.texts("#channel-mail .reply")).singleElement().asString().contains(MARKUP);
    lookUp(console.lookUp("markup@example.com").get(0).path("question").asText());
    browser.awaitTexts(".message h2", "[Askwire] " + MARKUP);
    assertThat(browser.texts("#question, .message .reply"))
        .hasSize(2)
        .allMatch(text -> text.contains(MARKUP));
    lookUp("\">" + MARKUP);
    browser.awaitTexts("#none h2", "No message is on record");
    assertThat(browser.texts("h1")).singleElement().asString().contains(MARKUP);
    assertThat(browser.texts("img")).isEmpty();
  }

  private static void lookUp(String text) {
    browser.type("[name=q]", text);
    browser.click("[role=search] button");
  }
}
