package io.askwire.system.faults;

import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Transactions of mixed statements on everyone's questions, some rolled back whole or in part. */
record SqlWriter(Dice dice) {
  private static final String AN_ANSWER =
      "(select id from answer where question_id = ? order by text limit 1)";

  /** Mostly one of the newest, so that writers meet. Empty if there is none to be had. */
  private Optional<Long> lockAQuestion(Handle handle) {
    return handle
        .select(
            """
            select id from question where id <= (select max(id) * ? / 100 - ? from question)
            order by id desc limit 1 for no key update skip locked
            """,
            dice.oneIn(8) ? dice.below(100) : 100,
            dice.below(10))
        .mapTo(long.class)
        .findOne();
  }

  void transact(Handle handle, int mostStatements, Runnable betweenStatements) {
    handle.begin();
    for (int left = 1 + dice.below(mostStatements); left > 0; left--) {
      if (dice.oneIn(12)) {
        handle.savepoint("regretted");
        write(handle);
        handle.rollbackToSavepoint("regretted");
      }
      write(handle);
      betweenStatements.run();
    }
    if (dice.oneIn(8)) {
      handle.rollback();
    } else {
      handle.commit();
    }
  }

  private void write(Handle handle) {
    Optional<Long> question = dice.oneIn(6) ? Optional.empty() : lockAQuestion(handle);
    if (question.isPresent()) {
      change(handle, question.get());
    } else {
      handle.execute(
          "insert into question (email, title, text, tags) values (?, ?, ?, ?::text[])",
          dice.email(),
          dice.text(),
          dice.text(),
          dice.tags());
    }
  }

  private void change(Handle handle, long question) {
    switch (dice.below(16)) {
      case 0 -> handle.execute("delete from question where id = ?", question);
      case 1, 2 -> handle.execute("delete from answer where id = " + AN_ANSWER, question);
      case 3, 4 ->
          handle.execute(
              "update question set email = ?, title = ?, text = ? where id = ?",
              dice.email(),
              dice.text(),
              dice.text(),
              question);
      case 5, 6 ->
          handle.execute(
              "update answer set text = ? where id = " + AN_ANSWER, dice.text(), question);
      case 7 -> handle.execute("update question set tags = '{retagged}' where id = ?", question);
      case 8 ->
          handle.execute(
              "update answer set accepted = true where id = "
                  + AN_ANSWER
                  + " and not exists (select from answer where question_id = ? and accepted)",
              question,
              question);
      default ->
          handle.execute(
              "insert into answer (question_id, email, text) values (?, ?, ?)",
              question,
              dice.email(),
              dice.text());
    }
  }
}
