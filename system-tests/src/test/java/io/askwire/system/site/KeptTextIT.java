package io.askwire.system.site;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What a hurried person does to a form loses nobody's words. */
class KeptTextIT extends OnOpenSite {
  private static final String SAVE = "#editor .primary";

  @Test
  void aConflictIsInViewShowsWhatDiffersAndKeepsTheOtherSidesTag() {
    open("edit");
    editAsColleague();
    browser.type("#text", LONG_TEXT + " Mine.");
    browser.click(SAVE);

    browser.awaitTexts("#theirs ins", "Theirs.", "theirs");
    assertThat(browser.box(".error", "top")).isBetween(0.0, 400.0);
    assertThat(browser.value("#tags")).isEqualTo("theirs");
    browser.screenshot("conflict");

    open("edit");
    awaitValue("#text", LONG_TEXT + " Mine.");
    browser.click(SAVE);
    browser.awaitTexts("#theirs ins", "Theirs.", "theirs");

    browser.type("#text", "Both.");
    browser.click(SAVE);
    browser.awaitTexts("#question .prose, #question .tag", "Both.", "theirs");
    browser.click(".edited");
    browser.awaitTexts(".version .badge", "Current");
    assertThat(browser.texts(".version")).hasSize(3);
    browser.screenshot("history");
  }

  @Test
  void backThenSaveDoesNotOverwriteAColleague() {
    open("edit");
    browser.type("#text", "First edit.");
    browser.click(SAVE);
    browser.awaitTexts("#question .prose", "First edit.");
    editAsColleague();

    browser.back();

    // The browser shows either the page that it has kept, with its old version, or a fresh one.
    if (!browser.value("#text").contains("Theirs.")) {
      browser.type("#text", "Second edit.");
      browser.click(SAVE);
      browser.awaitTexts("#theirs h2", "What they changed");
    }
    assertThat(storedText()).isEqualTo("First edit. Theirs.");
  }

  @Test
  void aDraftOfAnEditKeepsItsVersionThroughAReload() {
    open("edit");
    browser.type("#text", "Mine.");
    editAsColleague();

    browser.reload();
    awaitValue("#text", "Mine.");
    browser.click(SAVE);

    browser.awaitTexts("#theirs ins", "Theirs.", "theirs");
    assertThat(storedText()).endsWith("Theirs.");
  }

  @Test
  void aDraftOutlastsOtherButtonsAndIsClearedByPosting() {
    scenario.database.answer(question, "bob@example.com", "An answer.");
    open("thread");
    browser.type("#text", "My draft.");

    browser.click(".accept button");
    browser.awaitTexts(".accept button", "Undo accept");
    awaitValue("#text", "My draft.");
    browser.click(".accepted .foot a");
    awaitValue("#text", "My draft.");
    browser.offline(
        () -> {
          browser.click(".accepted [data-key=up]");
          browser.awaitTexts(".toast", "That was not saved: the site cannot be reached.");
        });
    awaitValue("#text", "My draft.");

    browser.doubleClick(SAVE);
    browser.awaitTexts("#answers", "2 answers");
    open("thread");
    browser.awaitTexts("#answers", "2 answers");
    assertThat(browser.value("#text")).isEmpty();
  }

  @Test
  void aPostAfterSigningOutElsewhereComesBackAndGoesThroughAfterSigningIn() {
    open("thread");
    browser.type("#text", "My draft.");
    browser.inAnotherTab(OnOpenSite::signOut);

    browser.click(SAVE);
    awaitValue("#unsent #text", "My draft.");
    browser.screenshot("unsent");
    browser.inAnotherTab(OnOpenSite::signIn);
    browser.click("#unsent .primary");

    browser.awaitTexts("#replies .post .prose", "My draft.");
  }

  @Test
  void aPostThatTheDatabaseRefusesComesBack() throws Exception {
    open("thread");
    browser.type("#text", "My draft.");
    scenario.database.run(
        """
        create function away() returns trigger language plpgsql as $$ begin raise admin_shutdown; end $$;
        create trigger away before insert on answer execute function away()
        """);
    browser.click(SAVE);
    await("an error").ignoreExceptions().until(() -> browser.texts(".error").size() == 1);
    scenario.database.run("drop function away cascade");

    assertThat(browser.value("#text")).isEqualTo("My draft.");
    browser.click("main .primary");
    browser.awaitTexts("#replies .post .prose", "My draft.");
  }

  @Test
  void anAnswerThatComesBackAsAQuestionLeavesAnotherDraftAlone() {
    browser.open(scenario.app.url("/ask"));
    browser.type("#text", "Half a question.");
    open("thread");
    browser.type("#text", "My answer.");
    scenario.database.execute("delete from question where id = ?", question);

    browser.click(SAVE);
    browser.awaitTexts("h1", "Ask a question");
    browser.type("#title", "Anew");
    browser.click(SAVE);
    browser.awaitTexts("#question .prose", "My answer.");

    browser.open(scenario.app.url("/ask"));
    awaitValue("#text", "Half a question.");
  }

  @Test
  void signingOutClearsTheDrafts() {
    open("thread");
    browser.type("#text", "My draft.");

    signOut();

    assertThat(browser.run("return localStorage.length")).isEqualTo(0L);
  }

  @Test
  void doubleClicksReportNoFailureAndADeletionCanBeUndone() {
    scenario.database.answer(question, "bob@example.com", "An answer.");
    open("edit");
    browser.type("#text", "Edited.");
    browser.doubleClick(SAVE);
    browser.awaitTexts("#question .prose", "Edited.");

    open("delete");
    browser.doubleClick("button.danger");
    browser.awaitTexts("h1", "This question has been deleted");
    browser.screenshot("deleted");
    browser.doubleClick(".deleted .primary");

    browser.awaitTexts(".post .prose", "Edited.", "An answer.");
  }

  private void editAsColleague() {
    scenario.database.execute(
        "update question set text = text || ' Theirs.', tags = '{theirs}' where id = ?", question);
  }

  private String storedText() {
    return scenario.database.strings("select text from question where id = ?", question).get(0);
  }
}
