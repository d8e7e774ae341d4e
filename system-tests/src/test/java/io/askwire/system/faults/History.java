package io.askwire.system.faults;

import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * What was committed. A writer cannot know the fate of a commit that a crash cut off, so a trigger
 * records each change in the writer's own transaction.
 */
final class History {
  // The lock on the question lasts until the commit, so a question's positions are in commit order.
  // Triggers fire by name: the capital puts these before those of the cascading delete.
  private static final String TRIGGERS =
      """
      create schema history;
      create table history.change (
        position bigint generated always as identity primary key, writer text, relation text,
        action text, question bigint, id bigint, email text, title text, text text, tags text[]);

      create function history.record() returns trigger language plpgsql as $$
      declare
        was jsonb = to_jsonb(old);
        post jsonb = coalesce(to_jsonb(new), was);
        thread bigint = coalesce(post ->> 'question_id', post ->> 'id');
      begin
        perform from public.question where id = thread for no key update;
        insert into history.change (writer, relation, action, question, id, email, title, text, tags)
        values (
          coalesce(current_setting('history.writer', true), 'REST'), tg_table_name,
          case
            when tg_op = 'INSERT' then 'created'
            when tg_op = 'DELETE' then 'deleted'
            when (was ->> 'email', was ->> 'title', was ->> 'text') is distinct from
              (post ->> 'email', post ->> 'title', post ->> 'text') then 'edited'
            when post -> 'accepted' > was -> 'accepted' then 'accepted'
            else 'touched'
          end,
          thread, (post ->> 'id')::bigint, post ->> 'email', post ->> 'title', post ->> 'text',
          array(select jsonb_array_elements_text(post -> 'tags')));
        return null;
      end $$;

      create trigger "History" after insert or update or delete on public.question
        for each row execute function history.record();
      create trigger "History" after insert or update or delete on public.answer
        for each row execute function history.record();
      """;

  private final Jdbi database;
  private long taken;

  History(Jdbi database) throws SQLException {
    this.database = database;
    try (Handle handle = database.open();
        var statement = handle.getConnection().createStatement()) {
      statement.execute(TRIGGERS + Subscriptions.SCHEMA);
    }
  }

  long size() {
    return database.withHandle(
        handle -> handle.select("select count(*) from history.change").mapTo(long.class).one());
  }

  /** The changes since the last call. Nobody may be writing. */
  List<Change> take() {
    return database.withHandle(
        handle ->
            handle
                .select("select * from history.change where position > ? order by position", taken)
                .map(
                    (row, context) -> {
                      taken = row.getLong("position");
                      return new Change(
                          row.getString("writer"),
                          row.getString("relation"),
                          row.getString("action"),
                          row.getLong("question"),
                          row.getLong("id"),
                          row.getString("email"),
                          row.getString("title"),
                          row.getString("text"),
                          List.of((String[]) row.getArray("tags").getArray()));
                    })
                .list());
  }
}
