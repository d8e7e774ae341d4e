package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.XServer;
import io.askwire.system.harness.XServer.Reply;
import io.askwire.system.harness.XServer.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A routes folder of the user's own: the shipped one, with a template edited and examples/x-v1. */
class EditedRoutesIT {
  @AutoClose private static Scenario scenario;

  @BeforeAll
  static void startRouter() throws Exception {
    scenario = Scenario.withTables();
    Path routes = scenario.copyRoutes();
    Files.write(
        routes.resolve("channel-x.yaml"),
        Files.readAllBytes(Machine.PROJECT.resolve("examples/x-v1/channel-x.yaml")));
    Files.writeString(
        routes.resolve("templates/question.txt"), "\uFEFFDanke schön:\r\n{{question.text}}");
    Files.writeString(
        routes.resolve("templates/question.html"), "<p>Danke schön: {{question.text}}</p>");
    // twitter4j ignores ASKWIRE_X_URL. Should it ever ignore its own property too, the proxy keeps
    // it from X.
    scenario.settings.put(
        "JAVA_OPTS",
        "-Dtwitter4j.restBaseURL=%s/1.1/ -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=%d"
            .formatted(scenario.x.url(), Machine.freePort()));
    scenario.startRouter();
  }

  @Test
  void mailComesFromTheEditedTemplates() throws Exception {
    scenario.database.ask("asker@example.com", "The title", "List<String>");

    assertThat(scenario.settle().mails())
        .singleElement()
        .satisfies(
            mail -> {
              assertThat(mail.text()).isEqualToIgnoringNewLines("Danke schön:List<String>");
              assertThat(mail.html())
                  .isEqualToIgnoringNewLines("<p>Danke schön: List&lt;String&gt;</p>");
            });
  }

  @Test
  void camelTwitterPostsAndRetries() throws Exception {
    scenario.x.replyNext(Reply.error(503, "Over capacity"));

    long question = scenario.database.askPopular("Größe & @jack?");

    assertThat(scenario.settle().posts())
        .containsExactly("Question " + question + " has 3 answers: Größe & @\u2060jack?");
    assertThat(scenario.x.requests()).extracting(Request::path).containsOnly(XServer.V1);
  }

  @Test
  void camelTwitterCountsADuplicateAsDelivered() throws Exception {
    scenario.x.replyNext(
        new Reply(
            403,
            Map.of(),
            "{\"errors\": [{\"code\": 187, \"message\": \"Status is a duplicate.\"}]}"));

    long question = scenario.database.askPopular("The title");

    assertThat(scenario.settle().posts()).isEmpty();
    assertThat(
            scenario.outboxRows(
                "channel = 'x' and state = 'delivered' and question_id = " + question))
        .isOne();
  }
}
