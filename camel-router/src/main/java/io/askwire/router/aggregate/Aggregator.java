package io.askwire.router.aggregate;

import static java.util.Objects.requireNonNull;

import io.askwire.router.capture.CapturedRow;
import io.askwire.router.capture.UnreadableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.component.debezium.DebeziumConstants;
import org.apache.kafka.connect.data.Struct;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The step that applies a row to its aggregate, and leaves the list of {@link Change}s that it
 * amounts to.
 */
public final class Aggregator implements Processor {
  private final AggregateStore store;
  private final SeenAnswers answers;
  private final String publicUrl;

  public Aggregator(AggregateStore store, SeenAnswers answers, String publicUrl) {
    this.answers = answers;
    this.store = store;
    this.publicUrl = publicUrl;
  }

  @Override
  public void process(Exchange exchange) {
    Message message = exchange.getMessage();
    var row = new Row(CapturedRow.of(exchange), new ArrayList<>());
    boolean isQuestion =
        message.getHeader(DebeziumConstants.HEADER_IDENTIFIER, String.class).endsWith(".question");
    Object before = message.getHeader(DebeziumConstants.HEADER_BEFORE);
    Object after = message.getBody();
    Object operation = message.getHeader(DebeziumConstants.HEADER_OPERATION);
    if ("u".equals(operation) && before == null) {
      throw new UnreadableRow(
          isQuestion ? "question" : "answer",
          "that was updated while the table had no REPLICA IDENTITY FULL");
    }
    if ("t".equals(operation)) {
      store.updateAll(
          row.ledger(), isQuestion ? AggregateTable::deleteAll : AggregateTable::forgetAnswers);
      answers.removeAll(row.ledger()); // Questions cannot be truncated without their answers.
    } else if (isQuestion) {
      applyQuestion(row, (Question) before, (Question) after);
    } else {
      applyAnswer(row, (Answer) before, (Answer) after);
    }
    message.setBody(row.changes());
  }

  private void applyQuestion(Row row, @Nullable Question before, @Nullable Question after) {
    if (after == null) {
      long id = requireNonNull(before).id();
      report(
          row, Change.QUESTION_DELETED, store.update(row.ledger(), id, Aggregate::deleted), null);
    } else if (row.isRestore()) {
      Aggregate aggregate = store.update(row.ledger(), after.id(), known -> known.restored(after));
      report(row, Change.QUESTION_RESTORED, aggregate, null);
    } else if (!after.equals(before)) {
      Aggregate aggregate = store.update(row.ledger(), after.id(), known -> known.asked(after));
      if (before == null ? !after.imported() : after.isEditOf(before)) {
        report(
            row,
            before == null ? Change.QUESTION_CREATED : Change.QUESTION_EDITED,
            aggregate,
            null);
      }
    }
  }

  private void applyAnswer(Row row, @Nullable Answer before, @Nullable Answer after) {
    if (after == null) {
      answers.remove(requireNonNull(before).id());
      report(row, Change.ANSWER_DELETED, uncount(row, before), before);
      return;
    }
    if (!after.equals(before)) {
      answers.put(row.ledger(), after);
    }
    if (before != null && before.questionId() != after.questionId()) {
      uncount(row, before);
    }
    Aggregate stored = store.get(row.ledger(), after.questionId());
    // An answer that comes before its question belongs to a new one, which has taken the id.
    Aggregate known = stored.isGone() && !row.isRestore() ? Aggregate.unseen(stored.id()) : stored;
    boolean isNewHere = before == null || before.questionId() != after.questionId();
    Aggregate aggregate =
        isNewHere ? store.replace(row.ledger(), known, known.withOneMoreAnswer()) : known;
    if (row.isRestore()) {
      report(row, Change.ANSWER_RESTORED, aggregate, after);
      return;
    }
    if (before == null && after.imported()) {
      return;
    }
    if (before == null || after.isEditOf(before)) {
      report(row, before == null ? Change.ANSWER_CREATED : Change.ANSWER_EDITED, aggregate, after);
    }
    if (before != null && after.accepted() && !before.accepted()) {
      report(row, Change.ANSWER_ACCEPTED, aggregate, after);
    }
    if (aggregate.peakAnswerCount() > known.peakAnswerCount()) {
      report(row, Change.QUESTION_PEAKED, aggregate, after);
    }
  }

  private Aggregate uncount(Row row, Answer answer) {
    return store.update(row.ledger(), answer.questionId(), Aggregate::withOneAnswerLess);
  }

  private void report(Row row, String type, Aggregate aggregate, @Nullable Answer answer) {
    CapturedRow source = row.source();
    if (!source.live() || source.keyChange()) {
      return;
    }
    String id = source.id() + "-" + (row.changes().size() + 1);
    String link = publicUrl + "/question/" + aggregate.id();
    // One statement can write an answer before its question; by now both are committed.
    Optional.ofNullable(aggregate.question())
        .or(() -> new AggregateTable(row.ledger()).findAtSource(aggregate.id()))
        .map(
            question ->
                new Change(
                    id,
                    type,
                    source.committedAt(),
                    question,
                    answer,
                    aggregate.answerCount(),
                    link))
        .ifPresent(row.changes()::add);
  }

  private record Row(CapturedRow source, List<Change> changes) {
    Handle ledger() {
      return source.ledger();
    }

    /** Rows that were logged before the column was added lack it. */
    boolean isRestore() {
      Struct after = source.envelope().getStruct("after");
      return source.envelope().get("before") == null
          && after.schema().field("restored") != null
          && Boolean.TRUE.equals(after.get("restored"));
    }
  }
}
