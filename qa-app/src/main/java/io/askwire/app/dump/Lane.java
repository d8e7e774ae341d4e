package io.askwire.app.dump;

import static io.askwire.app.dump.Batches.column;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes its share of the threads, in order. Each post is inserted once, in its final state, since
 * an update would notify. One statement stores a post and records that, so a rerun is exact.
 */
record Lane(Sql session, int site, Tally tally) {
  private static final String QUESTIONS =
      """
      with post as (
        select * from unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::text[], ?::text[], ?::int[],
          ?::timestamptz[], ?::timestamptz[], ?::bigint[], ?::text[], ?::text[])
        as p (id, dump_id, fingerprint, email, text, score, created, edited, accepted_id, title, tags)),
      recorded as (
        insert into askwire_app.imported_post (dump_id, site, fingerprint, question_id, accepted_id)
        select dump_id, ?, fingerprint, id, accepted_id from post)
      insert into public.question (id, email, title, text, tags, imported, imported_score, created_at, updated_at)
      select id, email, title, text, string_to_array(tags, ' '), true, score, created, edited from post
      returning id
      """;

  private static final String ANSWERS =
      """
      with post as (
        select p.*, parent.site, parent.question_id, parent.accepted_id
        from unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::text[], ?::text[], ?::int[],
          ?::timestamptz[], ?::timestamptz[], ?::bigint[])
        as p (id, dump_id, fingerprint, email, text, score, created, edited, parent_id),
        lateral (select * from askwire_app.imported_post where dump_id = p.parent_id and site = ?
                 and exists (select from public.question where id = question_id) limit 1) parent),
      recorded as (
        insert into askwire_app.imported_post (dump_id, site, fingerprint)
        select dump_id, site, fingerprint from post)
      insert into public.answer (id, question_id, email, text, imported, imported_score, created_at, updated_at, accepted)
      select id, question_id, email, text, true, score, created, edited,
        case when dump_id = accepted_id
          then not exists (select from public.answer where question_id = post.question_id and accepted)
          else false end
      from post
      returning id
      """;

  void write(List<NewPost> posts) throws SQLException {
    List<NewPost> questions = posts.stream().filter(each -> each.post().isQuestion()).toList();
    List<NewPost> answers = posts.stream().filter(each -> !each.post().isQuestion()).toList();
    int asked =
        insert(
            QUESTIONS,
            questions,
            column(questions, each -> each.post().acceptedId()),
            column(questions, each -> each.post().title()),
            column(questions, each -> String.join(" ", each.post().tags())),
            site);
    tally.questions().addAndGet(asked);
    int answered = insert(ANSWERS, answers, column(answers, each -> each.post().parentId()), site);
    tally.answers().addAndGet(answered);
    tally.orphans().addAndGet(answers.size() - answered);
  }

  private int insert(String sql, List<NewPost> rows, Object... further) throws SQLException {
    List<DumpPost> posts = rows.stream().map(NewPost::post).toList();
    Stream<Object> common =
        Stream.of(
            column(rows, NewPost::id),
            column(posts, DumpPost::id),
            column(posts, DumpPost::fingerprint),
            column(posts, post -> post.author().addressAt(site)),
            column(posts, post -> Blocks.markdownOf(post.html())),
            column(posts, DumpPost::score),
            column(posts, DumpPost::created),
            column(posts, DumpPost::edited));
    return session.numbers(sql, Stream.concat(common, Stream.of(further)).toArray()).size();
  }
}
