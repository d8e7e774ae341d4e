package io.askwire.system;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Posts a Stack Exchange dump through REST from 8 clients, and checks every notification. On
 * demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=Replay -Dposts=Posts.xml</pre>
 */
class Replay {
  private static final int CLIENTS = 8;

  private record Expected(String to, String subject, String text) {}

  @Test
  void givesExactlyWhatTheRulesCallFor() throws Exception {
    String file = System.getProperty("posts");
    assertThat(file).as("the path of a Posts.xml, given as -Dposts=FILE").isNotNull();
    List<Dump.Topic> topics = Dump.read(Machine.PROJECT.resolve(file));

    try (var postgres = Postgres.embedded(Map.of("fsync", "on"));
        var scenario = new Scenario(postgres)) {
      scenario.settings.remove("ASKWIRE_BUILD");
      scenario.startApp();
      scenario.startRouter();

      long start = System.nanoTime();
      List<Long> ids = post(topics, scenario.app);
      Sent sent = scenario.settle();
      double seconds = (System.nanoTime() - start) / 1e9;

      Map<Long, List<Mail>> mails =
          sent.mails().stream().collect(groupingBy(Replay::linkedQuestion));
      assertThat(mails).containsOnlyKeys(ids);
      var popular = new ArrayList<Long>();
      for (int i = 0; i < topics.size(); i++) {
        assertMails(topics.get(i), mails.get(ids.get(i)));
        if (topics.get(i).answers().size() >= 3) {
          popular.add(ids.get(i));
        }
      }
      assertThat(sent.posts())
          .map(post -> Long.valueOf(post.split(" ", -1)[1]))
          .containsExactlyInAnyOrderElementsOf(popular);
      System.out.printf(
          "%d questions and %d answers gave exactly %d mails and %d X posts in %.1f s%n",
          topics.size(),
          topics.stream().mapToInt(topic -> topic.answers().size()).sum(),
          sent.mails().size(),
          sent.posts().size(),
          seconds);
    }
  }

  /** Returns the questions' ids. The answers to one question race each other. */
  private static List<Long> post(List<Dump.Topic> topics, Http app) throws Exception {
    var clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      var questions = new ArrayList<CompletableFuture<Long>>();
      var answers = new ArrayList<CompletableFuture<Long>>();
      for (Dump.Topic topic : topics) {
        var id =
            CompletableFuture.supplyAsync(
                () -> app.create("/question", Json.write(topic.question())), clients);
        questions.add(id);
        for (Dump.Post answer : topic.answers()) {
          String json = Json.write(Map.of("email", answer.email(), "text", answer.text()));
          answers.add(
              CompletableFuture.supplyAsync(
                  () -> app.create("/question/" + id.join() + "/answer", json), clients));
        }
      }
      answers.forEach(CompletableFuture::join);
      return questions.stream().map(CompletableFuture::join).toList();
    } finally {
      clients.shutdownNow();
    }
  }

  private static void assertMails(Dump.Topic topic, List<Mail> mails) {
    Dump.Post question = topic.question();
    String subject = "[Askwire] " + question.title();
    var expected =
        new ArrayList<>(List.of(new Expected(question.email(), subject, question.text())));
    for (Dump.Post answer : topic.answers()) {
      Stream.of(question.email(), answer.email())
          .distinct()
          .forEach(to -> expected.add(new Expected(to, "Re: " + subject, answer.text())));
    }
    assertThat(mails).as(subject).hasSameSizeAs(expected);
    for (Expected one : expected) {
      assertThat(mails)
          .as("%s to %s", one.subject(), one.to())
          .filteredOn(
              mail ->
                  mail.to().equals(one.to())
                      && words(mail.subject()).equals(words(one.subject()))
                      && words(mail.text()).contains(words(one.text())))
          .hasSize(Collections.frequency(expected, one));
    }
  }

  private static long linkedQuestion(Mail mail) {
    return Long.parseLong(
        mail.text().replaceFirst("(?s).*" + Scenario.PUBLIC_URL + "/question/(\\d+).*", "$1"));
  }

  /** A header is folded and line ends are converted on the way, so white space may differ. */
  private static String words(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }
}
