package io.askwire.system.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.SmtpServer;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.jsoup.Jsoup;

/** A browser whose owner signs in by mail. Each step may reach another instance of qa-app. */
final class Visitor {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String email;
  private final SmtpServer smtp;
  private String cookie = "";
  private String csrf = "";

  Visitor(String email, SmtpServer smtp) {
    this.email = email;
    this.smtp = smtp;
  }

  Visitor signIn(Http app) throws IOException, InterruptedException {
    assertThat(askForLink(app)).isEqualTo(200);
    assertThat(useLastLink(app)).isEqualTo(303);
    return readCsrfToken(app);
  }

  int askForLink(Http app) throws IOException, InterruptedException {
    return submit(app, "/sign-in", "email", email).status();
  }

  int useLastLink(Http app) throws IOException, InterruptedException {
    List<Mail> mails = smtp.mails().stream().filter(mail -> mail.to().equals(email)).toList();
    String token = mails.get(mails.size() - 1).text().replaceFirst("(?s).*token=(\\S+).*", "$1");
    return submit(app, "/sign-in/link", "token", token).status();
  }

  Visitor readCsrfToken(Http app) {
    csrf = Jsoup.parse(at(app).get("/account").body()).expectFirst("[name=csrf]").val();
    return this;
  }

  String newApiToken(Http app) throws IOException, InterruptedException {
    String page = submit(app, "/account/tokens", "purpose", "A script").body();
    return Jsoup.parse(page).expectFirst("#token").val();
  }

  /** The API, as a page's script calls it. */
  Http at(Http app) {
    return app.with("Cookie", cookie).with("X-CSRF-Token", csrf);
  }

  Http.Response submit(Http app, String path, String field, String value)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(app.url(path)))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(field + "=" + URLEncoder.encode(value, UTF_8)));
    at(app).headers().forEach(request::header);
    var response = CLIENT.send(request.build(), BodyHandlers.ofString());
    response.headers().firstValue("Set-Cookie").ifPresent(set -> cookie = set.split(";", 2)[0]);
    return new Http.Response(response.statusCode(), response.body(), response.headers());
  }
}
