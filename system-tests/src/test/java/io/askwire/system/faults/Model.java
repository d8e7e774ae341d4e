package io.askwire.system.faults;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The shipped rules as docs/rules.md states them. It knows the history and nothing else. */
final class Model {
  private static final int POPULAR = 3;

  private final Map<Long, Question> questions = new HashMap<>();

  /**
   * The messages that a round calls for, in order.
   *
   * @param withholdable those whose post was deleted, perhaps before they were sent
   */
  record Due(List<Message> messages, Set<Message> withholdable) {}

  private static final class Question {
    Change row;
    int answers;
    boolean wasPopular;
  }

  Due due(List<Change> changes, Subscriptions subscriptions) {
    Set<String> deleted =
        changes.stream()
            .filter(change -> change.action().equals("deleted"))
            .map(change -> change.table() + change.id())
            .collect(Collectors.toSet());
    var due = new Due(new ArrayList<>(), new HashSet<>());
    for (Change change : changes) {
      for (Message message : apply(change, subscriptions)) {
        due.messages().add(message);
        // A post on X is about the question, whichever answer led to it.
        String post =
            message.channel() == Channel.X
                ? "question" + change.question()
                : change.table() + change.id();
        if (message.channel() != Channel.RABBITMQ && deleted.contains(post)) {
          due.withholdable().add(message);
        }
      }
    }
    return due;
  }

  private List<Message> apply(Change change, Subscriptions subscriptions) {
    Question question = questions.computeIfAbsent(change.question(), id -> new Question());
    if (change.table().equals("question")) {
      question.row = change;
    }
    var due = new ArrayList<Message>();
    leads(change, question, subscriptions)
        .forEach(
            (to, lead) -> {
              if (!subscriptions.hasMuted(to, change.question(), question.row.tags())) {
                due.add(mail(to, lead, question.row, change));
              }
            });
    switch (change.type()) {
      case "question.created", "question.edited", "question.deleted" ->
          due.add(event(change.type(), question));
      case "answer.created" -> {
        question.answers++;
        due.add(event(change));
        due.addAll(milestone(question));
      }
      case "answer.edited" -> due.add(event(change));
      case "answer.deleted" -> {
        question.answers--;
        due.add(event(change));
      }
      default -> {}
    }
    return due;
  }

  /** The first line of each person's mail. Who has two reasons to hear gets the first. */
  private static Map<String, String> leads(
      Change change, Question question, Subscriptions subscriptions) {
    Map<String, String> leads = new LinkedHashMap<>();
    switch (change.type()) {
      case "question.created" -> {
        leads.put(change.email(), "Your question was posted.");
        for (String follower : subscriptions.followersOf(change.tags())) {
          leads.putIfAbsent(follower, "There is a new question under a tag that you follow.");
        }
      }
      case "question.edited" -> leads.put(change.email(), "Your question was edited.");
      case "answer.created" -> {
        leads.put(change.email(), "Your answer was posted.");
        leads.putIfAbsent(question.row.email(), "Your question has a new answer.");
        for (String follower : subscriptions.followersOf(change.question())) {
          leads.putIfAbsent(follower, "A question that you follow has a new answer.");
        }
      }
      case "answer.edited" -> {
        leads.put(change.email(), "Your answer was edited.");
        leads.putIfAbsent(question.row.email(), "An answer to your question was edited.");
      }
      case "answer.accepted" -> leads.put(change.email(), "Your answer was accepted.");
      default -> {}
    }
    return leads;
  }

  private static List<Message> milestone(Question question) {
    if (question.wasPopular || question.answers != POPULAR) {
      return List.of();
    }
    question.wasPopular = true;
    Change row = question.row;
    String post = "Question %d has %d answers: %s".formatted(row.id(), POPULAR, row.title());
    return List.of(Message.of(Channel.X, row.id(), post), event("question.popular", question));
  }

  private static Message mail(String to, String lead, Change question, Change post) {
    String subject = "[Askwire] " + question.title();
    return post.table().equals("question")
        ? Message.of(
            Channel.MAIL, question.id(), to, subject, lead, question.title(), question.text())
        : Message.of(
            Channel.MAIL,
            question.id(),
            to,
            "Re: " + subject,
            lead,
            question.title(),
            post.text(),
            question.text());
  }

  private static Message event(String type, Question question) {
    Change row = question.row;
    long id = row.id();
    return Message.of(
        Channel.RABBITMQ, id, type, id, row.email(), row.title(), row.text(), question.answers);
  }

  private static Message event(Change answer) {
    return Message.of(
        Channel.RABBITMQ,
        answer.question(),
        answer.type(),
        answer.id(),
        answer.email(),
        answer.text());
  }
}
