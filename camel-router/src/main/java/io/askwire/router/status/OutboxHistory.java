package io.askwire.router.status;

import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.following.Mutes;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.support.Column;
import io.askwire.router.support.Database;
import io.askwire.router.support.Json;
import io.askwire.router.support.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** Finds out what became of the notifications about a question or for a person. */
public record OutboxHistory(Database database) implements History {
  @Override
  public Page<MessageView> messages(Lookup lookup) {
    String condition =
        lookup.condition(
            Map.of(
                "question",
                "question_id = :question",
                "address",
                "recipient = :address",
                "messageId",
                "message_id = :messageId",
                "channel",
                "channel = :channel",
                "state",
                "state = :state"));
    return page(
        """
        SELECT id, message_id, channel, state, rule, change_type, question_id, recipient, summary, committed_at,
          attempts, last_attempt_at, last_reply, due_at, coalesce(failures, '[]') failures
        FROM router.outbox
        """,
        condition,
        lookup,
        (row, context) -> message(row),
        MessageView::id);
  }

  @Override
  public Page<ParkedChangeView> parkedChanges(Lookup lookup) {
    String condition =
        lookup.condition(
            Map.of(
                "question",
                "question_id = :question",
                "address",
                "(:address = ANY (missed) OR served IS NULL AND :address IN (change #>> '{question,email}', change #>> '{answer,email}'))",
                "messageId",
                "false",
                "channel",
                "false",
                "state",
                ":state = CASE WHEN discarded_at IS NULL THEN 'parked' ELSE 'discarded' END"));
    return page(
        """
        SELECT id, rule, change ->> 'type' AS type, question_id, change #>> '{question,title}' AS title, error,
          missed[1 : 20], cardinality(missed), served, parked_at, discarded_at
        FROM router.parked_change
        """,
        condition,
        lookup,
        (row, context) ->
            new ParkedChangeView(
                row.getLong("id"),
                row.getString("rule"),
                row.getString("type"),
                row.getLong("question_id"),
                Text.cut(row.getString("title"), 120),
                row.getString("error"),
                Column.strings(row, "missed"),
                row.getInt("cardinality"),
                row.getObject("served", Integer.class),
                Column.instant(row, "parked_at"),
                Column.instant(row, "discarded_at")),
        ParkedChangeView::id);
  }

  @Override
  public List<String> mutes(String address) {
    try (Handle ledger = database.open()) {
      return new Mutes(ledger).of(address);
    }
  }

  @Override
  public Optional<QuestionView> question(long id) {
    try (Handle ledger = database.open()) {
      return ledger
          .select(
              "SELECT title, email, answer_count, peak_answer_count FROM router.question WHERE id = ? AND live",
              id)
          .map(
              (row, context) ->
                  new QuestionView(
                      id,
                      Text.cut(row.getString(1), 200),
                      row.getString(2),
                      row.getInt(3),
                      row.getInt(4)))
          .findOne();
    }
  }

  private <T> Page<T> page(
      String select, String condition, Lookup lookup, RowMapper<T> mapper, Function<T, Long> id) {
    try (Handle ledger = database.open()) {
      return Page.read(
          ledger
              .createQuery(select + " WHERE " + condition + Page.NEWEST_FIRST)
              .bindMethods(lookup)
              .map(mapper),
          id);
    }
  }

  private static MessageView message(ResultSet row) throws SQLException {
    return new MessageView(
        row.getLong("id"),
        row.getString("message_id"),
        row.getString("channel"),
        row.getString("state"),
        row.getString("rule"),
        row.getString("change_type"),
        row.getLong("question_id"),
        row.getString("recipient"),
        row.getString("summary"),
        Column.instant(row, "committed_at"),
        row.getInt("attempts"),
        Column.instant(row, "last_attempt_at"),
        row.getString("last_reply"),
        Column.instant(row, "due_at"),
        List.of(Json.read(row.getString("failures"), ChannelHealth.Failure[].class)));
  }
}
