package io.askwire.system.faults;

import static java.util.stream.Collectors.joining;

import io.askwire.system.harness.Event;
import io.askwire.system.harness.EventReader;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.SmtpServer;
import io.askwire.system.harness.XServer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The servers that Askwire delivers to, read as their users would read them. */
final class Sinks {
  // Jakarta Mail is slow for a long run's mail, so it reads only what is encoded.
  private static final Pattern MAIL_ID = Pattern.compile("(?m)^Message-ID: (.*)");
  private static final Pattern THREAD = Pattern.compile("(?m)^References: <question-(\\d+)@");
  private static final Pattern SUBJECT = Pattern.compile("(?m)^Subject: (.*)");
  private static final Pattern TEXT = Pattern.compile("(?s)text/plain.*?\r\n\r\n(.*?)\r\n--\\w");
  private static final Pattern FRAME = Pattern.compile("$|http|---|Stop these mails");
  private static final Pattern NUMBER = Pattern.compile("(\\d+)");

  final SmtpServer smtp;
  final XServer x;
  final RabbitMq rabbit;

  private final EventReader stream;
  private int postsTaken;

  Sinks(SmtpServer smtp, XServer x, RabbitMq rabbit) {
    this.smtp = smtp;
    this.x = x;
    this.rabbit = rabbit;
    stream = new EventReader(rabbit);
  }

  /** What arrived since the last call, each channel's in its order of arrival. */
  List<Arrival> take() throws Exception {
    var arrivals = new ArrayList<Arrival>();
    smtp.takeMails().forEach(mail -> arrivals.add(read(mail)));
    stream.readOn().forEach(event -> arrivals.add(read(event)));
    List<String> posts = x.posts();
    posts.subList(postsTaken, posts.size()).forEach(post -> arrivals.add(read(post)));
    postsTaken = posts.size();
    return arrivals;
  }

  private static Arrival read(Mail mail) {
    String raw = mail.raw();
    String text =
        (raw.contains("base64") ? mail.text() : find(TEXT, raw))
            .lines()
            .filter(line -> !FRAME.matcher(line).lookingAt())
            .collect(joining(" | "));
    long question = Long.parseLong(find(THREAD, raw));
    return new Arrival(
        find(MAIL_ID, raw),
        Message.of(Channel.MAIL, question, mail.to(), find(SUBJECT, raw), text));
  }

  /** X knows a repeat by its text. */
  private static Arrival read(String post) {
    return new Arrival(post, Message.of(Channel.X, Long.parseLong(find(NUMBER, post)), post));
  }

  private static Arrival read(Event event) {
    String data =
        Stream.of("id", "email", "title", "text", "answerCount")
            .filter(event.data()::has)
            .map(field -> event.data().get(field).asText())
            .collect(joining(" | "));
    long question = Long.parseLong(find(NUMBER, event.subject()));
    return new Arrival(event.id(), Message.of(Channel.RABBITMQ, question, event.key(), data));
  }

  private static String find(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      throw new AssertionError("No " + pattern + " in\n" + text);
    }
    return matcher.group(1);
  }
}
