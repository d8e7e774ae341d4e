package io.askwire.app.question;

import io.askwire.app.database.Database;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The SQL that chooses the questions of a list that is no search. */
record ListQueries(Database database, Selection selection) {
  /** With {@code exists}, the planner would join whole tables where a few probes do. */
  private static final String NO_ANSWER =
      "(select true from public.answer where question_id = q.id limit 1) is null";

  private static final String MAYBE_UNANSWERED =
      "(select distinct question_id as id from askwire_app.maybe_unanswered where question_id <= ? order by 1 desc limit %s) maybe";
  private static final int NEARBY = 1000;

  /** Newest first, from that id on. */
  List<Long> newestFirst(long newest, long offset, int rows) {
    if (selection.tag().isEmpty()) {
      return page(newest("all"), "id desc", offset, rows, newest);
    }
    // A common tag fills its page from the next questions, and a rare one from the tags' index.
    List<Long> nearby =
        page(newest("" + NEARBY), "id desc", offset, rows, newest, selection.tagSpellings());
    return nearby.size() == rows
        ? nearby
        : page(
            "(" + tagged() + ") q where id <= ?" + unanswered(),
            "id desc",
            offset,
            rows,
            selection.tagSpellings(),
            newest);
  }

  /** Oldest first, from after that id on. */
  List<Long> newerThan(long id, int rows) {
    return page(all() + " and id > ?", "id", 0, rows, values(id));
  }

  List<Long> byVotes(long offset, int rows) {
    String scored =
        """
        (select id, imported_score from public.question %s) q left join (
          select question_id as id, sum(value) from askwire_app.vote where question_id is not null group by 1) votes using (id)
        """
            .formatted(selection.isNarrowed() ? "where id in (select id from " + all() + ")" : "");
    return page(scored, "imported_score + coalesce(sum, 0) desc, id desc", offset, rows, values());
  }

  /** Reads the latest posts, and more of them until they belong to enough questions. */
  List<Long> byActivity(long offset, int rows) {
    String latest =
        """
        select id, %s from (
          (select id, updated_at from public.question order by updated_at desc limit %2$s) union all
          (select question_id, updated_at from public.answer order by updated_at desc limit %2$s)
          order by updated_at desc, id desc limit %2$s) post
        order by updated_at desc, id desc
        """;
    String wanted = selection.isNarrowed() ? "id in (select id from " + all() + ")" : "true";
    for (long posts = 8 * (offset + rows); ; posts *= 8) {
      List<Optional<Long>> read =
          database.rows(
              row -> row.getBoolean(2) ? Optional.of(row.getLong(1)) : Optional.<Long>empty(),
              latest.formatted(wanted, posts),
              values());
      List<Long> ids =
          read.stream().flatMap(Optional::stream).distinct().skip(offset).limit(rows).toList();
      if (ids.size() == rows || read.size() < posts) {
        return ids;
      }
    }
  }

  long count() {
    return database.numbers("select count(*) from " + all(), values()).get(0);
  }

  List<Long> ids() {
    return database.numbers("select id from " + all(), values());
  }

  private String newest(String limit) {
    String withTag = selection.tag().isEmpty() ? "" : " and tags && ?::text[]";
    return selection.unanswered()
        ? "(select id from %s where (select true from public.question where id = maybe.id%s) order by id desc offset 0) q where %s"
            .formatted(MAYBE_UNANSWERED.formatted(limit), withTag, NO_ANSWER)
        : "(select id, tags from public.question where id <= ? order by id desc limit %s) q where true%s"
            .formatted(limit, withTag);
  }

  /** {@code + 0} rules out a walk along all the ids. */
  private static String tagged() {
    return "select id + 0 as id from public.question where tags && ?::text[] order by 1 desc offset 0";
  }

  /** What follows {@code from}, and ends in a condition. It takes {@link #values}. */
  private String all() {
    if (!selection.tag().isEmpty()) {
      return "(" + tagged() + ") q where true" + unanswered();
    }
    return selection.unanswered()
        ? "public.question q where id in (select question_id from askwire_app.maybe_unanswered)"
            + unanswered()
        : "public.question q where true";
  }

  private String unanswered() {
    return selection.unanswered() ? " and " + NO_ANSWER : "";
  }

  private Object[] values(Object... further) {
    Stream<Object> tag =
        selection.tag().isEmpty() ? Stream.empty() : Stream.of((Object) selection.tagSpellings());
    return Stream.concat(tag, Stream.of(further)).toArray();
  }

  private List<Long> page(String from, String order, long offset, int rows, Object... values) {
    return database.numbers(
        "select id from %s order by %s offset %s limit %s".formatted(from, order, offset, rows),
        values);
  }
}
