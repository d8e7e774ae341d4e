package io.askwire.router.routes;

import static io.askwire.router.routes.Folders.LOADER;
import static io.askwire.router.routes.Folders.asked;
import static io.askwire.router.routes.Folders.withRule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.FakeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of a change on which a rule fails, or does not end. */
class RuleRunTest {
  private static final String CREATED = "change:question.created";
  private static final String RENDER = "to: letter:templates/question";
  private static final String SEND = "to: outbox:hook";
  private static final Followers THREE =
      (audience, change) -> List.of("1@example.com", "2@example.com", "3@example.com");

  private final List<Notification> messages = new ArrayList<>();

  @Test
  void aRuleThatKeepsOverrunningIsStoppedAndSuspendedUntilItIsEdited() {
    RouteFiles files =
        withRule(
            CREATED,
            "validate: {simple: \"${body.answerCount} == 0 && ${body.question.text} regex '(?is).*urgent.*help.*please.*now.*'\"}",
            RENDER,
            SEND);
    Change endless = asked("urgent help please ".repeat(5000));
    try (RuleSet rules = LOADER.load(files)) {
      Rule rule = rules.rules().get(0);
      rule.overruns().add();
      rule.overruns().add();

      assertThat(rules.decide(endless, (audience, change) -> List.of(), messages::add))
          .extracting(Verdict::error)
          .containsExactly("ran out of time: it computed for more than 2 s", null, null, null);
      assertThat(messages)
          .extracting(Notification::rule)
          .containsExactly("events", "mail-question");
      awaitNoThreadIn("java.util.regex");
      assertThat(apply(rule, asked("Urgent: help, please, now")).error()).startsWith("suspended");

      files.files().remove("events.yaml");
      assertThat(isSuspendedIn(files, rules)).isTrue();
      files.files().computeIfPresent("a.yaml", (name, text) -> text.replace(".*now", ""));
      assertThat(isSuspendedIn(files, rules)).isFalse();
    }
  }

  @Test
  void overrunsThatAreHoursApartSuspendNothing() {
    var clock = new FakeClock();
    var overruns = new Overruns(clock);
    for (int times = 0; times < Overruns.MOST; times++) {
      overruns.add();
      clock.advance(Duration.ofHours(2));
    }

    assertThat(overruns.areTooMany()).isFalse();
  }

  @Test
  void aLongLoopIsStoppedAndNamesThoseWhoAreLeft() {
    String loop =
        "filter: {simple: \"${header.To} startsWith '2'\", steps: [loop: {constant: 2000000000, steps: [setVariable: {name: x, constant: y}]}]}";
    try (RuleSet rules =
        LOADER.load(withRule(CREATED + "?forEach=tag-follower", loop, RENDER, SEND))) {
      Verdict verdict = apply(rules.rules().get(0), asked("Why?"));

      assertThat(verdict.error()).startsWith("ran out of time");
      assertThat(verdict.missed()).containsExactly("2@example.com", "3@example.com");
      awaitNoThreadIn("org.apache.camel.impl.engine.DefaultReactiveExecutor");
      assertThat(messages).extracting(Notification::recipient).containsExactly("1@example.com");
    }
  }

  @Test
  void aFollowerOnWhomTheRuleThrowsCostsTheOthersNothing() {
    String validate = "validate: {simple: \"${header.To} != '2@example.com'\"}";
    try (RuleSet rules =
        LOADER.load(withRule(CREATED + "?forEach=tag-follower", validate, RENDER, SEND))) {
      Verdict verdict = apply(rules.rules().get(0), asked("Why?"));

      assertThat(messages)
          .extracting(Notification::recipient)
          .containsExactly("1@example.com", "3@example.com");
      assertThat(verdict.missed()).containsExactly("2@example.com");
      assertThat(verdict.served()).isEqualTo(2);
    }
  }

  @Test
  void anErrorFailsTheRuleAlone() {
    String deep = "filter: {simple: \"${body.question.text} regex '(a|b)*'\", steps: [log: x]}";
    try (RuleSet rules = LOADER.load(withRule(CREATED, deep, RENDER, SEND))) {
      assertThat(apply(rules.rules().get(0), asked("ab".repeat(500_000))).error())
          .contains("StackOverflowError");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.json | [{{#question.tags}}\"{{.}}\",{{/question.tags}}] | a.json has rendered invalid JSON",
        "a.json | {} {} | a.json has rendered invalid JSON",
        "a.xml | {{#question.tags}}<tag>{{.}}</tag>{{/question.tags}} | a.xml has rendered invalid XML"
      })
  void aTemplateThatRendersWhatIsMalformedFailsTheRule(String file, String template, String error) {
    assertThat(rendering(file, template).error()).startsWith(error);
    assertThat(messages).isEmpty();
  }

  @Test
  void tagsCanBeWrittenAsJson() {
    assertThat(rendering("a.json", "{\"tags\": {{{question.tagsAsJson}}}}").error()).isNull();
    assertThat(messages)
        .extracting(Notification::body)
        .containsExactly("{\"tags\": [\"a\",\"\\\"b\"]}");
  }

  private Verdict rendering(String file, String template) {
    RouteFiles files = withRule(CREATED, "to: mustache:" + file, SEND);
    files.files().put(file, template);
    try (RuleSet rules = LOADER.load(files)) {
      return apply(rules.rules().get(0), asked("Why?", "a", "\"b"));
    }
  }

  private Verdict apply(Rule rule, Change change) {
    return rule.apply(change, THREE, messages::add);
  }

  private static boolean isSuspendedIn(RouteFiles edited, RuleSet before) {
    try (RuleSet next = LOADER.load(edited)) {
      return next.withOverrunsOf(before).rules().get(0).isSuspended();
    }
  }

  private static void awaitNoThreadIn(String code) {
    await()
        .until(
            () ->
                Thread.getAllStackTraces().values().stream()
                    .flatMap(Stream::of)
                    .noneMatch(frame -> frame.getClassName().startsWith(code)));
  }
}
