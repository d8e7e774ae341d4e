package io.askwire.system.site;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** The site under {@code open}, in Chromium, where each test has a question by its visitor. */
abstract class OnOpenSite {
  static final String ANN = "ann@example.com";
  static final String LONG_TEXT = "A line of the question.\n\n".repeat(15).strip();

  @AutoClose static Scenario scenario;
  @AutoClose static Browser browser;

  long question;

  @BeforeAll
  static void start() throws Exception {
    browser = new Browser();
    scenario = new Scenario(Postgres.shared());
    scenario.settings.put("ASKWIRE_PUBLIC_URL", scenario.app.url(""));
    scenario.startApp();
  }

  @BeforeEach
  void askAndSignIn() {
    question = scenario.database.ask(ANN, "The title", LONG_TEXT);
    signIn();
  }

  static void signIn() {
    browser.open(scenario.app.url("/sign-in"));
    browser.type("#email", ANN);
    browser.click("main .primary");
    browser.awaitTexts("h1", "Questions");
  }

  static void signOut() {
    browser.open(scenario.app.url("/account"));
    browser.click("[action='/sign-out'] button");
    browser.awaitTexts("h1", "Sign in");
  }

  void open(String page) {
    browser.open(scenario.app.url("/" + page + "/" + question));
  }

  static void awaitValue(String selector, String expected) {
    await(selector)
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(browser.value(selector)).isEqualTo(expected));
  }
}
