package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.GuardedApp;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.Visitor;
import jakarta.ws.rs.POST;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Earlier versions, restoring and purging, through the API. */
class HistoryIT extends GuardedApp {
  private static final String ANN = "ann@example.com";
  private static final String AS_ANN = "{\"email\": \"ann@example.com\"}";
  private static final String THREAD =
      """
      select concat(
        (select array_agg(to_jsonb(question) - 'restored') from question),
        (select array_agg(to_jsonb(answer) - 'restored' order by id) from answer),
        (select array_agg(vote::text order by vote::text) from askwire_app.vote),
        (select array_agg(follow) from askwire_app.follow),
        (select array_agg(mute) from askwire_app.mute),
        (select array_agg(revision order by id) from askwire_app.revision))
      """;

  @Test
  void everyEditKeepsTheEarlierVersionWithWhoReplacedIt() throws SQLException {
    String ann = signedIn(ANN).newApiToken();
    guarded.post("/question", titled("Title", "First"), "Authorization", ann).json(201);
    guarded
        .send(
            "PUT",
            "/question/1",
            titled("Title", "Second"),
            "Authorization",
            signedIn("root@example.com").newApiToken())
        .json(200);
    postgres.execute("update question set text = 'Third'");
    postgres.execute("update question set text = text, imported_score = 3");

    JsonNode versions = app.get("/question/1/revision").json(200).get("items");

    assertThat(versions)
        .map(
            version ->
                version.path("text").asText()
                    + " "
                    + version.path("writtenBy").asText()
                    + " "
                    + version.path("replacedBy").asText())
        .containsExactly("Second root@example.com ", "First ann@example.com root@example.com");
  }

  @Test
  void aPostEditedBySomeoneElseSaysSoAndAVersionComesBack() throws SQLException {
    Visitor root = signedIn("root@example.com");
    root.submit("/account/name", "csrf", root.csrfToken(), "name", "The admin");
    app.post("/question", titled("Title", "Keep the old word")).json(201);
    root.submit("/edit/1", "csrf", root.csrfToken(), "title", "Title", "text", "Keep the new word");

    Visitor ann = signedIn(ANN);
    assertThat(ann.open("/thread/1").response().body()).contains("edited by The admin");
    Reply history = ann.open("/history/1");
    assertThat(history.response().body()).contains("<del>old</del>", "<ins>new</ins>");
    ann.submit(
        "/history/1",
        "csrf",
        ann.csrfToken(),
        "revision",
        Visitor.find("name=\"revision\" value=\"(\\d+)", history));

    assertThat(postgres.select("select text from question")).isEqualTo("Keep the old word");
    assertThat(postgres.count("askwire_app.revision")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from question",
        "delete from answer; delete from question",
        "delete from answer where id = 1"
      })
  void aRestoreBringsBackAllThatWentWithThePost(String deletion) throws SQLException {
    writeThread();
    String before = postgres.select(THREAD);
    String shown = app.get("/question/1").response().body();

    postgres.execute("select set_config('askwire.actor', 'ann@example.com', true); " + deletion);
    String restore =
        deletion.contains("where") ? "/question/1/answer/1/restore" : "/question/1/restore";
    app.post(restore, AS_ANN).json(200);
    app.post(restore, AS_ANN).json(200);

    assertThat(postgres.select(THREAD)).isEqualTo(before);
    assertThat(app.get("/question/1").response().body()).isEqualTo(shown);
    assertThat(app.get("/question?q=yeast").json(200).get("items")).hasSize(1);
    assertThat(postgres.count("askwire_app.deleted_post")).isZero();
  }

  @Test
  void anAnswerThatWasDeletedEarlierStaysDeleted() throws SQLException {
    writeThread();
    String ann = signedIn(ANN).newApiToken();
    postgres.execute("delete from answer where id = 2");
    guarded.send("DELETE", "/question/1", "", "Authorization", ann);

    guarded.post("/question/1/restore", "", "Authorization", ann).json(200);

    assertThat(postgres.select("select array_agg(id) from answer")).isEqualTo("{1}");
  }

  @Test
  void aRestoreIsRefusedAfterThirtyDaysAndNeverReplacesANewPost() throws SQLException {
    String root = signedIn("root@example.com").newApiToken();
    postgres.execute(
        """
        insert into question (id, email, text) values (1, 'a', 'Old'), (2, 'a', 'Old');
        delete from question;
        insert into question (id, email, text) values (2, 'a', 'New');
        update askwire_app.deleted_post set deleted_at = now() - interval '31 days' where question_id = 1
        """);

    guarded.post("/question/1/restore", "", "Authorization", root).json(404);
    guarded.post("/question/2/restore", "", "Authorization", root).json(409);

    assertThat(postgres.select("select array_agg(text) from question")).isEqualTo("{New}");
  }

  private static void writeThread() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", post("bob@example.com", "Hops")).json(201);
    app.post("/question/1/answer", post("cy@example.com", "Malt")).json(201);
    for (String post : List.of("/question/1", "/question/1/answer/1")) {
      app.send("PUT", post + "/vote", "{\"email\": \"di@example.com\", \"value\": 1}").json(200);
    }
    postgres.execute(
        """
        update answer set accepted = true, text = 'Yeast' where id = 1;
        update question set tags = '{ale}';
        insert into askwire_app.follow (email, question_id) values ('di@example.com', 1);
        insert into askwire_app.mute (email, question_id) values ('cy@example.com', 1)
        """);
  }
}
