package io.askwire.system.routes;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the console, in a real browser, says of rules that fail and edits that do not count. */
class FailedRulesPagesIT extends OnEditedRoutes {
  private static final String CREATED = "change:question.created";
  private static final String TO_TEAM = "setHeader: {name: To, constant: team@example.com}";
  private static final String FAIL = "validate: {simple: \"${body.question.text} == 'Marker'\"}";

  @AutoClose private static Browser browser;

  @BeforeAll
  static void openBrowser() {
    browser = new Browser();
  }

  @Test
  void parkedChangesShowFirstAreAllReachableAndRunAgainTellsItsResult() throws Exception {
    console.putIntoForce(
        () -> routes.write("team.yaml", rule("Team alert #1", CREATED, TO_TEAM, FAIL)));
    scenario.database.askMany(61);
    scenario.settle();

    browser.open(scenario.console.url("/"));
    assertThat(browser.texts("#troubles b"))
        .containsExactly("Parked for the rule Team alert #1: 61 changes.");
    browser.click("#troubles a");
    await("the first page").until(() -> browser.texts(".parked-change").size() == 50);
    assertThat(browser.texts("#none")).isEmpty();
    browser.click("#older-changes a");
    await("the second page").until(() -> browser.texts(".parked-change").size() == 11);

    browser.click(".parked-change [formaction*=retry]");
    await("the result")
        .until(() -> browser.texts("#notice.bad").toString().contains("failed again on 1 change"));

    browser.open(scenario.console.url("/messages?q=user1@example.com"));
    browser.click(".parked-change .danger");
    browser.acceptDialog();
    browser.awaitTexts(".parked-change .state", "discarded");
    assertThat(browser.texts(".parked-change .reason").get(0))
        .contains("An operator discarded the change");

    console.putIntoForce(() -> routes.replace("team.yaml", "== 'Marker'", "!= null"));
    browser.open(scenario.console.url("/"));
    long parked = console.items("/api/parked-changes").get(0).path("id").asLong();
    browser.click("#rules [formaction$=retry]");
    browser.awaitTexts("#notice.good", "The rule ran well on 60 changes.");
    assertThat(browser.texts("#troubles b")).isEmpty();

    var secondPress = scenario.console.post("/parked-changes/" + parked + "/retry");
    browser.open(scenario.console.url(secondPress.header("Location")));
    assertThat(browser.texts("#notice"))
        .containsExactly("Nothing was done. That is not parked, or no longer.");
    assertThat(scenario.settle().mails())
        .filteredOn(mail -> mail.text().contains("Question "))
        .hasSize(60);
  }

  @Test
  void aRuleThatFailsForOneFollowerSaysWhoWasToldAndWhoWasNot() throws Exception {
    String failing = "validate: {simple: \"${header.To} != 'fan2@example.com'\"}";
    console.putIntoForce(
        () ->
            routes.write(
                "mail-tag-followers.yaml",
                rule("fans", CREATED + "?forEach=tag-follower", failing)));
    scenario.database.execute(
        "insert into askwire_app.follow (email, tag) select 'fan' || n || '@example.com', 'ale' from generate_series(1, 3) n");
    long question =
        scenario.database.number(
            "insert into question (email, text, tags) values ('ada@example.com', 'Why?', '{ale}') returning id");
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrder("ada@example.com", "fan1@example.com", "fan3@example.com");

    browser.open(scenario.console.url("/messages?q=fan2@example.com"));
    assertThat(browser.texts(".reason").get(0))
        .contains("question " + question, "It ran for 2 of the followers, and not for 1.")
        .doesNotContain("sent nothing");
    assertThat(browser.texts(".missed a")).containsExactly("fan2@example.com");
    assertThat(console.items("/api/parked-changes?q=fan1@example.com")).isEmpty();

    console.putIntoForce(() -> routes.replace("mail-tag-followers.yaml", "fan2", "nobody"));
    assertThat(console.perform("rules/fans/retry")).isOne();
    assertThat(scenario.settle().recipients()).containsExactly("fan2@example.com");
  }

  @Test
  void anEditThatIsNotInForceSaysWhatARestartWouldDo() throws Exception {
    int version = console.status().at("/routes/version").asInt();
    String capture = routes.read("capture.yaml");
    browser.open(scenario.console.url("/"));

    routes.write("capture.yaml", capture + "# Edited\n");
    browser.awaitTexts("#troubles b", "capture.yaml has changed, which needs a restart.");

    routes.write("capture.yaml", capture);
    routes.write("broken.yaml", "- route: {}");
    await("the warning")
        .until(() -> browser.texts("#rejection").toString().contains("will not start again"));

    routes.delete("broken.yaml");
    browser.awaitTexts("#troubles b");
    assertThat(console.status().at("/routes/version").asInt()).isEqualTo(version);
  }
}
