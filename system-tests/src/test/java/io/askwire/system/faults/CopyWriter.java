package io.askwire.system.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;

/** Bulk loads, whose rows share positions in the log. Some span several of the router's batches. */
record CopyWriter(Dice dice) {
  private static final int SMALL = 60;
  private static final int LARGE = 1500;

  /** Returns how many rows it wrote. */
  int transact(Handle handle) throws SQLException, IOException {
    handle.begin();
    List<Long> ids =
        handle
            .select(
                "select nextval('question_id_seq') from generate_series(1, ?)",
                dice.oneIn(20) ? LARGE : 1 + dice.below(SMALL))
            .mapTo(long.class)
            .list();
    copy(
        handle,
        "question (id, email, title, text, tags)",
        ids.stream().map(id -> row(id) + "\t" + dice.text() + "\t" + dice.tags()));
    copy(
        handle,
        "answer (question_id, email, text)",
        Stream.generate(() -> row(dice.oneOf(ids))).limit(ids.size()));
    if (dice.oneIn(8)) {
      handle.rollback();
      return 0;
    }
    handle.commit();
    return 2 * ids.size();
  }

  private String row(long question) {
    return question + "\t" + dice.email() + "\t" + dice.text();
  }

  private static void copy(Handle handle, String target, Stream<String> rows)
      throws SQLException, IOException {
    handle
        .getConnection()
        .unwrap(PGConnection.class)
        .getCopyAPI()
        .copyIn("copy " + target + " from stdin", new StringReader(rows.collect(joining("\n"))));
  }
}
