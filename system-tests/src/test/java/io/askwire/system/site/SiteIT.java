package io.askwire.system.site;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The site in Chromium, with sign-in by mail and the router running. */
class SiteIT {
  private static final String ASKER = "ann@example.com";
  private static final String HELPER = "bob@example.com";

  @Test
  void anAskerSignsInIsAnsweredAcceptsAndUnsubscribes() throws Exception {
    try (var browser = new Browser();
        var scenario = new Scenario(Postgres.shared())) {
      scenario.settings.put("ASKWIRE_AUTH", "mail");
      scenario.settings.put("ASKWIRE_ALLOWED_DOMAINS", "example.com");
      scenario.settings.put("ASKWIRE_PUBLIC_URL", scenario.app.url(""));
      scenario.startApp();
      scenario.database.ask("cy@example.com", "Dropping a replication slot", "How?");
      scenario.startRouter();

      signIn(browser, scenario, ASKER, "/ask");
      ask(browser);
      signOut(browser, scenario);

      signIn(browser, scenario, HELPER, "/thread/2");
      voteAndAnswer(browser);
      signOut(browser, scenario);

      Mail answered = awaitMail(scenario, ASKER, "Turn on heartbeats");
      String toAnswer = link(answered.text(), "/question/2");
      assertThat(answered.html()).contains(toAnswer);
      signIn(browser, scenario, ASKER, toAnswer.substring(toAnswer.indexOf("/question")));
      browser.awaitTexts("#answer-1:target .prose", "Turn on heartbeats <script>alert(1)</script>");
      scenario.settle();
      browser.click("#answer-1 .accept button");
      browser.awaitTexts("#answer-1 .badge", "✓ Accepted");
      assertThat(scenario.settle().mails()).extracting(Mail::to).containsExactly(HELPER);

      signOut(browser, scenario);
      browser.open(link(answered.header("List-Unsubscribe"), "/unsubscribe/"));
      browser.click("button[value='question:2']");
      browser.awaitTexts(".badge", "Muted");
      scenario.database.answer(2, "cy@example.com", "Or drop it.");
      assertThat(scenario.settle().mails()).extracting(Mail::to).containsExactly("cy@example.com");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  private static void ask(Browser browser) {
    browser.type("#title", "Why does a replication slot grow?");
    browser.awaitTexts("#similar a", "Dropping a replication slot");
    browser.type("#text", "It holds **40 GB**.");
    browser.awaitTexts("#preview strong", "40 GB");
    browser.type("#tags", "Postgres, WAL");
    browser.click("#editor .primary");
    browser.awaitTexts("#question .tag", "postgres", "wal");
    browser.awaitTexts("#related a", "Dropping a replication slot");
  }

  /** The vote comes between typing and posting, since it must not lose the text. */
  private static void voteAndAnswer(Browser browser) {
    browser.type("#text", "Turn on heartbeats <script>alert(1)</script>");
    browser.click("#question [data-key=up]");
    browser.awaitTexts("#question .score", "1");
    browser.click("#editor .primary");
    browser.awaitTexts("#answers", "1 answer");
  }

  private static void signIn(Browser browser, Scenario scenario, String email, String path) {
    browser.open(scenario.app.url(path));
    browser.type("#email", email);
    browser.click("main .primary");
    browser.awaitTexts("h1", "Check your mail");
    browser.open(link(awaitMail(scenario, email, "/sign-in/link").text(), "/sign-in/link"));
    browser.click("main .primary");
    await("the session")
        .ignoreExceptions()
        .until(() -> browser.texts(".me[href='/account']").size() == 1);
  }

  private static void signOut(Browser browser, Scenario scenario) {
    browser.open(scenario.app.url("/account"));
    browser.click("[action='/sign-out'] button");
    browser.awaitTexts("h1", "Sign in");
  }

  /** The latest such mail. */
  private static Mail awaitMail(Scenario scenario, String to, String words) {
    List<Mail> mails =
        await("a mail to " + to)
            .until(
                () ->
                    scenario.smtp.mails().stream()
                        .filter(mail -> mail.to().equals(to) && mail.text().contains(words))
                        .toList(),
                found -> !found.isEmpty());
    return mails.get(mails.size() - 1);
  }

  private static String link(String text, String path) {
    return Pattern.compile("http://[^/]+" + path + "[^\\s\">]+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .findFirst()
        .orElseThrow();
  }
}
