package io.askwire.app.dump;

import io.askwire.app.database.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** One run over a dump. */
record Import(Path path, DataSource database, Tally tally) {
  private static final String TAKE_TURN =
      "select 1 where pg_try_advisory_lock('askwire_app.imported_post'::regclass::oid::bigint)";

  /** Autovacuum would do this too, but until then searches and lists would be slow. */
  private static final String SETTLE =
      """
      analyze public.question, public.answer, askwire_app.person, askwire_app.imported_post,
        askwire_app.question_words, askwire_app.answer_words;
      select gin_clean_pending_list(index.oid)
      from pg_class index join pg_am on pg_am.oid = relam and amname = 'gin'
      join pg_index on indexrelid = index.oid
      where pg_has_role(relowner, 'usage') and indrelid = any (
        '{public.question,askwire_app.question_words,askwire_app.answer_words}'::regclass[])
      """;

  void run() throws IOException, SQLException {
    try (Sql session = Batches.connect(database)) {
      if (session.numbers(TAKE_TURN).isEmpty()) {
        throw new CannotImport("another import is writing to this database; wait until it ends");
      }
      tally.known().set(pass(session));
      // An answer moved by a merge stands before its question. Reading again takes no memory.
      if (tally.orphans().get() > 0 && tally.questions().get() > 0) {
        tally.orphans().set(0);
        pass(session);
      }
      session.change(SETTLE);
    }
  }

  /** Returns how many posts were here already. */
  private long pass(Sql session) throws IOException, SQLException {
    long known = 0;
    try (DumpFile file = new DumpFile(path)) {
      List<DumpPost> batch = file.nextBatch();
      Register register = Register.ofSiteWith(batch, session);
      try (ProgressBar progress = new ProgressBar();
          Lanes lanes = new Lanes(database, register.site(), tally)) {
        for (; !batch.isEmpty(); batch = file.nextBatch()) {
          List<NewPost> fresh = register.admit(batch);
          known += batch.size() - fresh.size();
          lanes.write(fresh);
          progress.advance(batch.size(), file.shareRead());
        }
      }
    }
    return known;
  }
}
