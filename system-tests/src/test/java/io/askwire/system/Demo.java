package io.askwire.system;

import io.askwire.system.harness.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The README's four posts, read from a checkout or an unpacked archive, and what they lead to. */
record Demo(Path home, Http app) {
  static final List<String> RECIPIENTS =
      List.of(
          "asker@example.com",
          "asker@example.com",
          "asker@example.com",
          "asker@example.com",
          "first@example.com",
          "second@example.com",
          "third@example.com");
  static final String POST = "Question 1 has 3 answers: How do I read PostgreSQL's log from Java?";

  /** Returns the reply's status. */
  int ask() throws IOException {
    return app.send("POST", "/question/", body("create-question.json")).status();
  }

  void answerThreeTimes() throws IOException {
    for (int n = 1; n <= 3; n++) {
      app.create("/question/1/answer", body("create-answer" + n + ".json"));
    }
  }

  static List<String> recipientsIn(Http inbox) {
    return inbox.get("/api/v2/messages").json().findValues("Raw").stream()
        .map(envelope -> envelope.at("/To/0").asText())
        .toList();
  }

  static List<String> postsIn(Http inbox) {
    return inbox.get("/api/posts").json().findValuesAsText("text");
  }

  private String body(String name) throws IOException {
    return Files.readString(home.resolve("src/test/resources/messages").resolve(name));
  }
}
