package io.askwire.router.aggregate;

import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.support.Column;
import io.askwire.router.support.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** Keeps the ledger's copy of each answer, by which a resync tells what the rules have seen. */
public final class SeenAnswers implements BatchParticipant {
  private static final int MOST_UNWRITTEN_CHARS = 1 << 20;

  private final Map<Long, Answer> written = new HashMap<>();
  private final Set<Long> deleted = new HashSet<>();
  private long unwrittenChars;

  void put(Handle ledger, Answer answer) {
    deleted.remove(answer.id());
    written.put(answer.id(), answer);
    unwrittenChars += answer.text().length();
    if (unwrittenChars > MOST_UNWRITTEN_CHARS) {
      flush(ledger);
    }
  }

  void remove(long id) {
    written.remove(id);
    deleted.add(id);
  }

  void removeAll(Handle ledger) {
    forgetUnwritten();
    Sql.takingLong(ledger, "DELETE FROM router.answer");
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    forgetUnwritten();
    if (afresh) {
      removeAll(ledger);
    }
  }

  @Override
  public void flush(Handle ledger) {
    if (!deleted.isEmpty()) {
      ledger
          .createUpdate("DELETE FROM router.answer WHERE id = ANY (:id)")
          .bind("id", Column.numbers(deleted, id -> id))
          .execute();
    }
    if (!written.isEmpty()) {
      save(ledger, written.values());
    }
    forgetUnwritten();
  }

  private static void save(Handle ledger, Collection<Answer> answers) {
    ledger
        .createUpdate(
            """
            INSERT INTO router.answer SELECT * FROM unnest(:id, :question, :email, :text, :accepted, :imported)
            ON CONFLICT (id) DO UPDATE SET question_id = excluded.question_id, email = excluded.email,
              text = excluded.text, accepted = excluded.accepted, imported = excluded.imported
            """)
        .bind("id", Column.numbers(answers, Answer::id))
        .bind("question", Column.numbers(answers, Answer::questionId))
        .bind("email", Column.text(answers, Answer::email))
        .bind("text", Column.text(answers, Answer::text))
        .bindArray("accepted", Boolean.class, answers.stream().map(Answer::accepted).toList())
        .bindArray("imported", Boolean.class, answers.stream().map(Answer::imported).toList())
        .execute();
  }

  private void forgetUnwritten() {
    written.clear();
    deleted.clear();
    unwrittenChars = 0;
  }
}
