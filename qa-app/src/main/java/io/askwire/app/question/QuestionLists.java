package io.askwire.app.question;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.search.Hit;
import io.askwire.app.search.Search;
import io.askwire.app.search.SimilarTitles;
import io.askwire.app.tag.TagNames;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lists questions: one query chooses the ids, and one more reads the rows. */
@Singleton
public class QuestionLists {
  private static final int MAX_SIMILAR = 5;
  private static final int MAX_HITS = 1_000;

  private static final String NEWEST =
      "select id from public.question where id <= ? order by id desc limit ?";

  /** A common tag fills its page from the next thousand questions. */
  private static final String TAGGED_NEARBY =
      """
      select id from (select id, tags from public.question where id <= ? order by id desc limit 1000) q
      where tags && ?::text[] order by id desc limit ?
      """;

  /** A rare one comes from the tags' index: {@code + 0} rules out a walk along all the ids. */
  private static final String TAGGED_ANYWHERE =
      "select id from public.question where id + 0 <= ? and tags && ?::text[] order by id + 0 desc limit ?";

  /** With {@code exists}, the planner would join whole tables where a few probes do. */
  private static final String NO_ANSWER =
      "(select true from public.answer where question_id = q.id limit 1) is null";

  private static final String AMONG_UNANSWERED =
      """
      select distinct id from (select question_id as id from askwire_app.maybe_unanswered
                               where question_id <= ? order by 1 desc limit %s) q
      where (select true from public.question where id = q.id %s) and %s order by id desc limit ?
      """;

  private static final String UNANSWERED = AMONG_UNANSWERED.formatted("all", "", NO_ANSWER);
  private static final String UNANSWERED_NEARBY =
      AMONG_UNANSWERED.formatted(1000, "and tags && ?::text[]", NO_ANSWER);
  private static final String UNANSWERED_ANYWHERE =
      """
      select id from (select id + 0 as id from public.question
                      where id + 0 <= ? and tags && ?::text[] order by 1 desc offset 0) q
      where %s order by id desc limit ?
      """
          .formatted(NO_ANSWER);

  private final Database database;
  private final Questions questions;
  private final Search search;
  private final SimilarTitles similar;

  QuestionLists(Database database, Questions questions, Search search, SimilarTitles similar) {
    this.database = database;
    this.questions = questions;
    this.search = search;
    this.similar = similar;
  }

  public Stretch<Listed> of(Selection selection, PageRequest request) {
    return selection.q().isEmpty()
        ? newestFirst(selection, request)
        : bestFirst(selection.q(), request);
  }

  public List<Question> similarTo(String title) {
    return questions.read(similar.to(title, MAX_SIMILAR));
  }

  private Stretch<Listed> newestFirst(Selection selection, PageRequest request) {
    long newest =
        request.after().map(after -> Math.max(after, -Long.MAX_VALUE) - 1).orElse(Long.MAX_VALUE);
    Stretch<Long> ids = request.cut(ids(selection, newest, request.limit() + 1), id -> id);
    return new Stretch<>(
        questions.read(ids.items()).stream().map(question -> new Listed(question, null)).toList(),
        ids.nextAfter());
  }

  private List<Long> ids(Selection selection, long newest, int rows) {
    if (selection.tag().isEmpty()) {
      String sql = selection.unanswered() ? UNANSWERED : NEWEST;
      return database.numbers(sql, newest, rows);
    }
    // Plain SQL may have stored a tag with capitals, and links to it keep them.
    String[] spellings = {TagNames.folded(selection.tag()), selection.tag()};
    Function<String, List<Long>> tagged = sql -> database.numbers(sql, newest, spellings, rows);
    List<Long> nearby = tagged.apply(selection.unanswered() ? UNANSWERED_NEARBY : TAGGED_NEARBY);
    return nearby.size() == rows
        ? nearby
        : tagged.apply(selection.unanswered() ? UNANSWERED_ANYWHERE : TAGGED_ANYWHERE);
  }

  /** Ranks have no ids to follow, so here {@code after} counts the hits already seen. */
  private Stretch<Listed> bestFirst(String typed, PageRequest request) {
    long seen = request.after().orElse(0L);
    if (seen < 0 || seen >= MAX_HITS) {
      throw Refusal.invalid("after", "must be from 0 to " + (MAX_HITS - 1) + " in a search");
    }
    long end = seen + request.limit();
    Stretch<Hit> hits =
        request.cut(search.find(typed, (int) seen, request.limit() + 1), last -> end);
    Map<Long, Hit> byQuestion =
        hits.items().stream().collect(Collectors.toMap(Hit::questionId, hit -> hit));
    return new Stretch<>(
        questions.read(hits.items().stream().map(Hit::questionId).toList()).stream()
            .map(question -> new Listed(question, byQuestion.get(question.id)))
            .toList(),
        end < MAX_HITS ? hits.nextAfter() : null);
  }
}
