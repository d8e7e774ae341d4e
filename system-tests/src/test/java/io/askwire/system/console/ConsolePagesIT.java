package io.askwire.system.console;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.SmtpServer.Step;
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
  void aMissingMailIsLookedUpAndEachRetryShowsItsResult() throws Exception {
    parkMail("lost+tag@example.com", "Where is it?", NO_SUCH_USER);
    browser.open(scenario.console.url("/"));
    assertThat(browser.texts("#troubles b")).containsExactly("Parked on mail: 1 message.");

    lookUp("mailto:lost+tag@example.com");
    browser.awaitTexts(".message h2", "[Askwire] Where is it?");
    assertThat(browser.texts(".message .reply")).containsExactly(NO_SUCH_USER);

    smtp.refuse(Step.RECIPIENT, "lost+tag@example.com", "550 5.1.1 Still not");
    browser.click(".message [formaction*=retry]");
    browser.awaitTexts(".message .reply", "550 5.1.1 Still not");
    assertThat(browser.texts("#notice.good")).isEmpty();
    assertThat(browser.texts(".message .state")).containsExactly("parked");

    smtp.behave();
    browser.click(".message [formaction*=retry]");
    browser.awaitTexts(".message .state", "delivered");
    assertThat(browser.texts("#notice"))
        .singleElement()
        .asString()
        .startsWith("Retried: 1 message");
    assertThat(scenario.settle().recipients()).containsExactly("lost+tag@example.com");
    browser.open((String) browser.run("return location.href"));
    assertThat(browser.texts("#notice")).isEmpty();
  }

  @Test
  void aLookUpGivesTheReasonInWords() throws Exception {
    database.execute("insert into askwire_app.mute (email) values ('quiet@example.com')");
    long question = database.ask("quiet@example.com", "Muted", "The body.");
    scenario.settle();
    browser.open(scenario.console.url("/"));
    lookUp("quiet@example.com");
    browser.awaitTexts(
        "#muted, .reason",
        "This person has muted all mail.",
        "Not sent: the recipient has muted all mail.");

    lookUp("http://localhost:8080/thread/" + question);
    browser.awaitTexts("#question b", "Question " + question + ": Muted");

    console.perform("channels/mail/pause");
    database.ask("held@example.com", "Held", "The body.");
    lookUp("held@example.com");
    browser.awaitTexts(".reason", "The channel mail is paused.");

    smtp.refuse(Step.SENDER, "550 Sender denied");
    console.perform("channels/mail/resume");
    browser.awaitTexts(".reason", "The channel mail is down: 550 Sender denied");
  }

  @Test
  void theOverviewStaysFreshAndKeepsFocusSelectionAndScrolling() {
    browser.open(scenario.console.url("/"));
    browser.click("#channel-mail [formaction$=pause]");
    browser.awaitTexts("#troubles b", "The channel mail is paused.");
    browser.run(
        """
        const table = document.querySelector('.scroll');

        document.body.style.width = '360px';
        table.scrollLeft = 50;
        document.querySelector('#channel-x button').focus();
        getSelection().selectAllChildren(document.querySelector('#channel-x h2 a'));
        """);

    console.perform("channels/mail/resume");

    browser.awaitTexts("#channel-mail .state", "up");
    assertThat(browser.texts(".banner:not([hidden])")).isEmpty();
    assertThat(
            browser.run(
                "return [document.querySelector('.scroll').scrollLeft, getSelection(), document.activeElement.tagName].join()"))
        .isEqualTo("50,x,BUTTON");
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
    parkMail("markup@example.com", MARKUP, "550 5.1.1 " + MARKUP);

    browser.open(scenario.console.url("/"));
    assertThat(browser.texts("#channel-mail .reply")).singleElement().asString().contains(MARKUP);
    lookUp(console.lookUp("markup@example.com").get(0).path("question").asText());
    browser.awaitTexts(".message h2", "[Askwire] " + MARKUP);
    assertThat(browser.texts("#question, .message .reply"))
        .hasSize(2)
        .allMatch(text -> text.contains(MARKUP));
    lookUp("\">" + MARKUP);
    await("the answer").until(() -> browser.texts("#not-understood").size() == 1);
    assertThat(browser.texts("h1")).singleElement().asString().contains(MARKUP);
    assertThat(browser.texts("img")).isEmpty();
  }

  private static void lookUp(String text) {
    browser.type("[name=q]", text);
    browser.click("[role=search] button");
  }
}
