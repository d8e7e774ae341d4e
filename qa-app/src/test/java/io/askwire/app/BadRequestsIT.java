package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRequestsIT extends SharedApp {
  @AfterEach
  void nothingWasStored() throws SQLException {
    assertThat(postgres.count("question")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                                      | must be a JSON object
      null                                    | must be a JSON object
      [{"email":"a@b","text":"t"}]            | must be a JSON object
      {"email":"a@b","text":"t"               | not valid JSON at line 1, column 26
      {"email":"a@b","text":"t"} x            | not valid JSON
      {"email":"a@b","text":"t"}{}            | goes on after
      {"email":"a@b","text":"t","text":"u"}   | Duplicate field 'text'
      email=a@b&text=t                        | not valid JSON
      """)
  void brokenJsonIsExplained(String body, String cause) {
    app.post("/question", body).isProblem(400, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"text":"t"}                                 | email | is missing
      {"email":["a@b"],"text":"t"}                 | email | not a JSON array
      {"email":"a@b, c@d","text":"t"}              | email | one plain ASCII address
      {"email":"a@b","text":null}                  | text  | is missing
      {"email":"a@b","text":42}                    | text  | not a JSON number
      {"email":"a@b","text":" \\n\\u00a0"}         | text  | is blank
      {"email":"a@b","text":"a\\u0000"}            | text  | a NUL at character 2
      {"email":"a@b","text":"\\ud83d"}             | text  | a lone surrogate
      {"email":"a@b","text":"t","title":"\\u0000"} | title | a NUL
      """)
  void aBadFieldIsNamed(String body, String field, String cause) {
    app.post("/question", body).isProblem(400, field, cause);
    app.send("PUT", "/question/1", body).isProblem(400, field, cause);
  }

  @Test
  void whatIsTooLongOrTooDeepIsRefused() {
    app.post("/question", post("a@b", "x".repeat(100_001))).isProblem(400, "text", "100000");
    app.post("/question", titled("x".repeat(501), "t")).isProblem(400, "title", "500");
    app.post("/question", POST, "Idempotency-Key", "k".repeat(256))
        .isProblem(400, "Idempotency-Key", "255");
    app.post("/question", "[".repeat(100_000)).isProblem(400, "nesting depth");
  }

  @Test
  void bytesThatAreNotUtf8AreRefused() {
    var latin1 =
        HttpRequest.BodyPublishers.ofString(
            post("a@b", "café au lait"), StandardCharsets.ISO_8859_1);
    app.send(app.request("/question").POST(latin1)).isProblem(400, "UTF-8");
  }

  @Test
  void aBodyAboveOneMebibyteIsRefusedHoweverItIsSent() {
    for (int size : List.of((1 << 20) + 1, 12 << 20)) {
      byte[] body = new byte[size];
      var sized = HttpRequest.BodyPublishers.ofByteArray(body);
      var chunked = HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));
      app.send(app.request("/question").POST(sized)).isProblem(413, "1 MiB");
      app.send(app.request("/question").POST(chunked)).isProblem(413, "1 MiB");
    }
  }

  @Test
  void aBodyAnnouncedAsTooLargeIsNotAwaited() throws IOException {
    assertThat(
            app.sendRaw(
                "POST /question HTTP/1.1\nHost: localhost\nContent-Type: application/json\nContent-Length: 2000000"))
        .startsWith("HTTP/1.1 413")
        .contains("1 MiB");
  }

  @ParameterizedTest
  @CsvSource({
    "Content-Type, application/x-www-form-urlencoded, 415",
    "Content-Type, text/plain, 415",
    "Content-Type, ;;, 415",
    "Content-Encoding, gzip, 415",
    "Accept, text/html, 406",
    "Origin, https://other.example, 403",
    "Origin, http://localhost:1, 403",
    "Origin, null, 403"
  })
  void aBadHeaderIsNamed(String name, String value, int status) {
    app.post("/question", POST, name, value).isProblem(status, name);
  }

  @Test
  void aPageOfThisSiteMayCall() {
    app.send("DELETE", "/question/1", "", "Origin", app.url("")).isProblem(404, "no question 1");
  }

  @Test
  void anotherSitesNameForLoopbackIsRefused() throws IOException {
    assertThat(app.sendRaw("GET /question HTTP/1.1\nHost: other.example"))
        .startsWith("HTTP/1.1 403");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/question?q=100%", "/question/%zz", "/question?q=a;b", "/question?q=café"})
  void aUrlThatIsNotPercentEncodedIsExplained(String target) throws IOException {
    assertThat(app.sendRaw("GET " + target + " HTTP/1.1\nHost: localhost"))
        .startsWith("HTTP/1.1 400")
        .contains("problem+json", "%25");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /question/7, 404, no question 7",
    "PUT, /question/7, 404, no question 7",
    "DELETE, /question/7, 404, no question 7",
    "GET, /question/7/answer, 404, no question 7",
    "POST, /question/7/answer, 404, no question 7",
    "GET, /question/abc, 404, nothing at",
    "POST, /question/99999999999999999999/answer, 404, nothing at",
    "GET, /questions, 404, nothing at",
    "PATCH, /question/1, 405, does not take PATCH",
    "DELETE, /question, 405, does not take DELETE"
  })
  void anUnknownTargetIsExplained(String method, String path, int status, String cause) {
    app.send(method, path, POST).isProblem(status, cause);
  }
}
