package io.askwire.system.faults;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shipped rules as docs/rules.md states them. It knows the history and nothing else. */
final class Model {
  private static final int POPULAR = 3;

  private final Map<Long, Question> questions = new HashMap<>();

  private static final class Question {
    Change row;
    int answers;
    boolean wasPopular;
  }

  /** The messages that these further changes call for, in order. */
  List<Message> due(List<Change> changes) {
    return changes.stream().flatMap(change -> apply(change).stream()).toList();
  }

  private List<Message> apply(Change change) {
    Question question = questions.computeIfAbsent(change.question(), id -> new Question());
    if (change.table().equals("question")) {
      question.row = change;
    }
    return switch (change.type()) {
      case "question.created" -> asked(question, "posted");
      case "question.edited" -> asked(question, "edited");
      case "question.deleted" -> List.of(event(change.type(), question));
      case "answer.created" -> {
        question.answers++;
        var due = answered(question, change, "posted", "Your question has a new answer.");
        due.addAll(milestone(question));
        yield due;
      }
      case "answer.edited" ->
          answered(question, change, "edited", "An answer to your question was edited.");
      case "answer.accepted" ->
          List.of(reply(change.email(), "Your answer was accepted.", question, change));
      case "answer.deleted" -> {
        question.answers--;
        yield List.of(event(change));
      }
      default -> List.of();
    };
  }

  private static List<Message> asked(Question question, String done) {
    Change row = question.row;
    return List.of(
        Message.of(
            Channel.MAIL,
            row.id(),
            row.email(),
            "[Askwire] " + row.title(),
            "Your question was " + done + ".",
            row.title(),
            row.text()),
        event(row.type(), question));
  }

  private static List<Message> answered(
      Question question, Change answer, String done, String newsForAsker) {
    var due = new ArrayList<Message>();
    due.add(reply(answer.email(), "Your answer was " + done + ".", question, answer));
    if (!question.row.email().equals(answer.email())) {
      due.add(reply(question.row.email(), newsForAsker, question, answer));
    }
    due.add(event(answer));
    return due;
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

  private static Message reply(String to, String lead, Question question, Change answer) {
    Change row = question.row;
    String subject = "Re: [Askwire] " + row.title();
    return Message.of(
        Channel.MAIL, row.id(), to, subject, lead, row.title(), answer.text(), row.text());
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
