package io.askwire.app.tag;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;

/** Triggers add a row for each use of a tag that comes or goes. This leaves one for each tag. */
@Singleton
public class TagLedger {
  private static final int BATCH = 50_000;

  /** {@code is true} makes PostgreSQL hash the tags, however few it expects. */
  private static final String SUM_UP =
      """
      with fresh as (
        delete from askwire_app.tag_use where ctid = any (array(
          select ctid from askwire_app.tag_use where not summed limit ? for update skip locked))
        returning tag, questions),
      earlier as (
        delete from askwire_app.tag_use where summed and (tag in (select tag from fresh)) is true
        returning tag, questions),
      totals as (
        insert into askwire_app.tag_use
        select tag, sum(questions), true from (table fresh union all table earlier) taken
        group by tag having sum(questions) <> 0)
      select count(*) from fresh
      """;

  private final Database database;

  TagLedger(Database database) {
    this.database = database;
  }

  public void sumUp() {
    long taken;
    do {
      taken = database.avoidingScans(sql -> sql.numbers(SUM_UP, BATCH)).get(0);
    } while (taken == BATCH);
  }
}
