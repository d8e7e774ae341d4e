package io.askwire.launcher.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.UpperCamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.util.SharedByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mail in MailHog's JSON, where headers are unfolded and nothing is decoded. */
@JsonNaming(UpperCamelCaseStrategy.class)
record MailHogMessage(
    @JsonProperty("ID") String id,
    Path from,
    List<Path> to,
    Content content,
    String created,
    @JsonProperty("MIME") @Nullable Mime mime,
    Raw raw) {

  @JsonNaming(UpperCamelCaseStrategy.class)
  record Path(@Nullable List<String> relays, String mailbox, String domain, String params) {
    static Path of(String address) {
      var halves = address.split("@", 2);
      return new Path(null, halves[0], halves.length == 2 ? halves[1] : "", "");
    }
  }

  @JsonNaming(UpperCamelCaseStrategy.class)
  record Content(
      Map<String, List<String>> headers,
      String body,
      int size,
      @JsonProperty("MIME") @Nullable Mime mime) {}

  @JsonNaming(UpperCamelCaseStrategy.class)
  record Mime(List<Content> parts) {}

  @JsonNaming(UpperCamelCaseStrategy.class)
  record Raw(String from, List<String> to, String data, String helo) {}

  static MailHogMessage of(Mail mail) {
    var data = new String(mail.data(), UTF_8);
    Content whole;
    try {
      whole = contentOf(new MimeBodyPart(new SharedByteArrayInputStream(mail.data())));
    } catch (MessagingException | IOException malformed) {
      whole = new Content(Map.of(), data, 0, null);
    }
    var headers = new LinkedHashMap<>(whole.headers());
    headers.put("Return-Path", List.of("<" + mail.from() + ">"));
    return new MailHogMessage(
        mail.id(),
        Path.of(mail.from()),
        mail.to().stream().map(Path::of).toList(),
        new Content(headers, whole.body(), mail.data().length, null),
        mail.received().toString(),
        whole.mime(),
        new Raw(mail.from(), mail.to(), data, mail.helo()));
  }

  private static Content contentOf(MimeBodyPart part) throws MessagingException, IOException {
    var headers = new LinkedHashMap<String, List<String>>();
    for (var header : Collections.list(part.getAllHeaders())) {
      headers
          .computeIfAbsent(header.getName(), name -> new ArrayList<>())
          .add(header.getValue().replace("\r\n", ""));
    }
    var body = part.getRawInputStream().readAllBytes();
    int headerBytes =
        Collections.list(part.getAllHeaderLines()).stream().mapToInt(it -> it.length() + 2).sum();
    return new Content(
        headers, new String(body, UTF_8), headerBytes + 2 + body.length, partsOf(part));
  }

  private static @Nullable Mime partsOf(MimeBodyPart part) throws MessagingException, IOException {
    if (!part.isMimeType("multipart/*")) {
      return null;
    }
    var multipart = (Multipart) part.getContent();
    var parts = new ArrayList<Content>();
    for (int i = 0; i < multipart.getCount(); i++) {
      parts.add(contentOf((MimeBodyPart) multipart.getBodyPart(i)));
    }
    return new Mime(parts);
  }
}
