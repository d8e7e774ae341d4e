package io.askwire.launcher.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InboxTest {
  private static final Session SESSION = Session.getInstance(new Properties());
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @AutoClose private Inbox inbox;

  @BeforeEach
  void open() throws Exception {
    inbox = new Inbox(0, new Inbox.Receives(true, true));
  }

  @Test
  void listsMailInMailHogsShape() throws Exception {
    send(1, mail("Hello", "plain words", "<p>rich words</p>"));

    var message = get("/api/v2/messages").at("/items/0");
    assertThat(message.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("ID", "From", "To", "Content", "Created", "MIME", "Raw");
    assertThat(message.at("/To"))
        .hasToString(
            "[{\"Relays\":null,\"Mailbox\":\"o'brien+x\",\"Domain\":\"example.com\",\"Params\":\"\"}]");
    assertThat(message.at("/Content/Headers/Subject")).hasToString("[\"Hello\"]");
    assertThat(message.at("/Content/Size").asInt())
        .isEqualTo(message.at("/Raw/Data").asText().length());
    assertThat(message.at("/MIME/Parts").findValuesAsText("Body"))
        .containsExactly("plain words", "<p>rich words</p>");
  }

  @Test
  void pagesNewestFirstAndDeletes() throws Exception {
    send(300, mail("Old", "a", "b"));
    send(1, mail("New", "a", "b"));

    assertThat(get("/api/v2/messages").at("/items/0/Content/Headers/Subject/0").asText())
        .isEqualTo("New");
    assertThat(get("/api/v2/messages?limit=nonsense").get("count").asInt()).isEqualTo(50);
    assertThat(get("/api/v2/messages?limit=999").get("items")).hasSize(250);
    assertThat(get("/api/v2/messages/?start=299&limit=5").get("items")).hasSize(2);
    assertThat(call("DELETE", "/api/v1/messages", "").statusCode()).isEqualTo(200);
    assertThat(get("/api/v2/messages").get("total").asInt()).isZero();
  }

  @Test
  void decodesMailForThePageAndSandboxesItsHtml() throws Exception {
    send(1, mail("麦酒 🍺", "List<String> é", "<p>é</p>"));

    var id = get("/api/mails").at("/items/0/id").asText();
    var letter = get("/api/mail?id=" + id);
    var html = call("GET", "/api/mail/html?id=" + id, "");
    assertThat(letter.at("/heading/subject").asText()).isEqualTo("麦酒 🍺");
    assertThat(letter.get("text").asText()).isEqualTo("List<String> é");
    assertThat(html.body()).startsWith("<p>é</p>");
    assertThat(html.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("sandbox")
        .contains("default-src 'none'")
        .doesNotContain("allow-scripts", "allow-same-origin");
  }

  @Test
  void showsTheSourceOfAMalformedMail() throws Exception {
    var source = "To: a@example.com\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\nlost\r\n";
    send(1, new MimeMessage(SESSION, new ByteArrayInputStream(source.getBytes(UTF_8))));

    var id = get("/api/v2/messages").at("/items/0/ID").asText();
    assertThat(get("/api/mail?id=" + id).get("source").asText()).isEqualTo(source);
  }

  @Test
  void holdsTenThousandMailsFrom32KeptConnections() throws Exception {
    var source = "To: a@example.com\r\n\r\n" + "Some words on a line.\r\n".repeat(300);
    Callable<Void> sender =
        () -> {
          send(320, new MimeMessage(SESSION, new ByteArrayInputStream(source.getBytes(UTF_8))));
          return null;
        };
    var senders = Executors.newFixedThreadPool(32);
    for (var sent : senders.invokeAll(Collections.nCopies(32, sender))) {
      sent.get();
    }
    senders.shutdown();

    assertThat(get("/api/v2/messages?limit=1").get("total").asInt()).isEqualTo(10_240);
  }

  @Test
  void refusesAMailAboveItsLimit() throws Exception {
    var huge = mail("Huge", "0123456789\n".repeat(MailServer.MAX_MAIL_BYTES / 10), "");

    assertThatThrownBy(() -> send(1, huge)).hasMessageStartingWith("552");
    assertThat(get("/api/v2/messages").get("total").asInt()).isZero();
  }

  @Test
  void takesPostsAsXDoesAndKeepsThemApartFromMail() throws Exception {
    var created = call("POST", "/2/tweets", "{\"text\": \"麦酒 <b>\"}");

    var post = new ObjectMapper().readTree(created.body()).get("data");
    assertThat(created.statusCode()).isEqualTo(201);
    assertThat(post.get("text").asText()).isEqualTo("麦酒 <b>");
    assertThat(get("/api/posts").get("items").findValues("id")).containsExactly(post.get("id"));
    assertThat(get("/api/v2/messages").get("total").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "{}", "{\"text\": 1}", "{\"text\": \" \"}"})
  void refusesAPostWithoutText(String body) throws Exception {
    assertThat(call("POST", "/2/tweets", body).statusCode()).isEqualTo(400);
    assertThat(get("/api/posts").get("total").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Host: other.example", "Host: localhost\r\nOrigin: http://other.example"})
  void refusesAnotherSitesPage(String headers) throws Exception {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), inbox.httpPort())) {
      var request = "GET /api/v2/messages HTTP/1.1\r\n" + headers + "\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));

      assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 403");
    }
  }

  private static MimeMessage mail(String subject, String text, String html) throws Exception {
    var plain = new MimeBodyPart();
    plain.setText(text, "UTF-8");
    var rich = new MimeBodyPart();
    rich.setText(html, "UTF-8", "html");
    var mail = new MimeMessage(SESSION);
    mail.setFrom("askwire@localhost");
    mail.setRecipients(RecipientType.TO, "o'brien+x@example.com");
    mail.setSubject(subject, "UTF-8");
    mail.setContent(new MimeMultipart("alternative", plain, rich));
    return mail;
  }

  private void send(int times, MimeMessage mail) throws MessagingException {
    try (var transport = SESSION.getTransport("smtp")) {
      transport.connect("127.0.0.1", inbox.smtpPort(), null, null);
      for (int i = 0; i < times; i++) {
        transport.sendMessage(mail, mail.getAllRecipients());
      }
    }
  }

  private JsonNode get(String path) throws Exception {
    return new ObjectMapper().readTree(call("GET", path, "").body());
  }

  private HttpResponse<String> call(String method, String path, String body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + inbox.httpPort() + path))
            .method(method, BodyPublishers.ofString(body));
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
