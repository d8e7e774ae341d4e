package io.askwire.app.dump;

import static io.askwire.app.dump.Batches.column;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Knows what earlier imports brought, and gives new posts their ids in the dump's order. */
record Register(Sql session, int site) {
  private static final String SITE =
      """
      select coalesce(
        (select site from unnest(?::bigint[], ?::bigint[]) post (dump_id, fingerprint)
         join askwire_app.imported_post using (dump_id, fingerprint)
         group by site order by count(*) desc, site limit 1),
        nextval('askwire_app.imported_site'))
      """;

  private static final String KNOWN =
      "select dump_id from askwire_app.imported_post where dump_id = any (?::bigint[]) and site = ?";

  /** Plain SQL may have taken ids ahead of the sequence. */
  private static final String FREE_IDS =
      """
      with drawn as materialized (select nextval('public.%1$s_id_seq') as id from generate_series(1, ?))
      select id from drawn where not exists (select from public.%1$s where id = drawn.id) order by id
      """;

  private static final String NAMES =
      """
      insert into askwire_app.person (email, name) select * from unnest(?::text[], ?::text[])
      on conflict do nothing
      """;

  /**
   * A dump is of a known site if one of its first posts is here with the same id, date and body.
   */
  static Register ofSiteWith(List<DumpPost> first, Sql session) throws SQLException {
    Object[] posts = {column(first, DumpPost::id), column(first, DumpPost::fingerprint)};
    return new Register(session, session.numbers(SITE, posts).get(0).intValue());
  }

  List<NewPost> admit(List<DumpPost> batch) throws SQLException {
    Set<Long> known = Set.copyOf(session.numbers(KNOWN, column(batch, DumpPost::id), site));
    List<DumpPost> fresh = batch.stream().filter(post -> !known.contains(post.id())).toList();
    List<Author> authors = fresh.stream().map(DumpPost::author).distinct().toList();
    session.change(
        NAMES, column(authors, author -> author.addressAt(site)), column(authors, Author::name));
    long questions = fresh.stream().filter(DumpPost::isQuestion).count();
    Iterator<Long> questionIds = freeIds("question", questions);
    Iterator<Long> answerIds = freeIds("answer", fresh.size() - questions);
    return fresh.stream()
        .map(post -> new NewPost((post.isQuestion() ? questionIds : answerIds).next(), post))
        .toList();
  }

  private Iterator<Long> freeIds(String table, long count) throws SQLException {
    List<Long> ids = new ArrayList<>();
    for (long spare = 0; ids.size() < count; spare = Math.min(2 * spare + 1, 10_000)) {
      ids.addAll(session.numbers(FREE_IDS.formatted(table), count - ids.size() + spare));
    }
    return ids.iterator();
  }
}
