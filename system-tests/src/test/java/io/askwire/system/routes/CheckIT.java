package io.askwire.system.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Program;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer.Step;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code ./askwire check}, which has no database or router to talk to. */
class CheckIT {
  private static final String RULE = "mail-question.yaml";

  @AutoClose private Scenario scenario;
  private RoutesFolder routes;

  @BeforeEach
  void copyRoutes() throws Exception {
    scenario = Scenario.withTables();
    routes = new RoutesFolder(scenario.copyRoutes());
    scenario.settings.keySet().removeIf(name -> name.matches("ASKWIRE_(DB_.*|ROUTES_DIR)"));
  }

  @Test
  void aSampleEventShowsTheShippedRulesNotificationsAndSendsNone() {
    Program check = scenario.launch("check", "--event", "examples/events/third-answer.json");

    check.awaitSuccess();
    assertThat(
            Pattern.compile("(?m)^=== outbox:(\\w+)")
                .matcher(check.log())
                .results()
                .map(match -> match.group(1)))
        .containsExactlyInAnyOrder("mail", "mail", "x", "rabbitmq", "rabbitmq");
    assertThat(check.log())
        .containsOnlyOnce("To: asker@example.com")
        .containsOnlyOnce("To: helper@example.com")
        .contains("Question 7 has 3 answers");
    assertThat(scenario.smtp.attempts(Step.GREETING)).isEmpty();
    assertThat(scenario.x.requests()).isEmpty();
  }

  @Test
  void theExamplesAreSoundWithoutTheirSettings() throws Exception {
    for (String example : ExamplesIT.EXAMPLES) {
      routes.addExample(example);
    }

    Program check = scenario.launch("check", routes.path().toString());

    assertThat(check.awaitSuccess()).contains("12 rules, 5 channels");
  }

  @Test
  void aRuleThatCallsTheOutsideWorldIsRefusedInOneLine() throws Exception {
    routes.replace(RULE, "outbox:mail", scenario.x.url());

    Program check =
        scenario.launch(
            "check", routes.path().toString(), "--event", "examples/events/third-answer.json");

    assertThat(check.awaitExit()).isOne();
    assertThat(check.log())
        .hasLineCount(1)
        .contains(routes.placeOf(RULE, scenario.x.url()) + ":", "outbox:");
    assertThat(scenario.x.requests()).isEmpty();
  }

  @Test
  void aFolderThatIsNotThereIsNamed() {
    Program check = scenario.launch("check", "no-such-folder");

    assertThat(check.awaitExit()).isOne();
    assertThat(check.log()).hasLineCount(1).contains("no-such-folder");
  }
}
