package io.askwire.app.question;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.post.SizeLimit;
import io.askwire.app.search.Hit;
import io.askwire.app.search.Search;
import io.askwire.app.search.SimilarTitles;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Lists questions: one query chooses the ids, and one more reads the rows. */
@Singleton
public class QuestionLists {
  private static final int MAX_SIMILAR = 5;
  private static final long MAX_OFFSET = Integer.MAX_VALUE;

  private final Database database;
  private final Questions questions;
  private final Search search;
  private final SimilarTitles similar;
  private final Totals totals;
  private final SizeLimit size;

  QuestionLists(
      Database database,
      Questions questions,
      Search search,
      SimilarTitles similar,
      Totals totals,
      SizeLimit size) {
    this.database = database;
    this.questions = questions;
    this.search = search;
    this.similar = similar;
    this.totals = totals;
    this.size = size;
  }

  /** For the site, which shows only excerpts, and so always fills a page. */
  public Listing from(Selection selection, long offset, int limit) {
    return list(selection, Long.MAX_VALUE, offset, limit, List::size);
  }

  /** For the API. The newest follow ids; in any other order, {@code after} counts those seen. */
  Listing of(Selection selection, PageRequest request) {
    ToIntFunction<List<Long>> fitting = ids -> size.fitting("public.question", ids);
    if (followsIds(selection)) {
      long newest =
          request.after().map(after -> Math.max(after, -Long.MAX_VALUE) - 1).orElse(Long.MAX_VALUE);
      return list(selection, newest, 0, request.limit(), fitting);
    }
    long seen = request.after().orElse(0L);
    long most = selection.q().isEmpty() ? MAX_OFFSET : Search.MAX_HITS - 1;
    if (seen < 0 || seen > most) {
      throw Refusal.invalid(
          "after",
          "must be from 0 to "
              + most
              + (selection.q().isEmpty() ? " in this order" : " in a search"));
    }
    return list(selection, Long.MAX_VALUE, seen, request.limit(), fitting);
  }

  /** The {@code after} of the page before; empty if that is the first. */
  Optional<Long> previous(Selection selection, long after, int limit) {
    return followsIds(selection)
        ? new ListQueries(database, selection)
            .newerThan(after, limit).stream().skip(limit - 1L).findFirst()
        : Optional.of(after - limit).filter(seen -> seen > 0);
  }

  public List<Question> similarTo(String title) {
    return questions.read(similar.to(title, MAX_SIMILAR));
  }

  private static boolean followsIds(Selection selection) {
    return selection.q().isEmpty() && selection.sort() == Selection.Sort.NEWEST;
  }

  private Listing list(
      Selection selection, long newest, long offset, int limit, ToIntFunction<List<Long>> fitting) {
    var queries = new ListQueries(database, selection);
    if (!selection.q().isEmpty()) {
      return found(queries, offset, limit, fitting);
    }
    List<Long> ids =
        switch (selection.sort()) {
          case NEWEST -> queries.newestFirst(newest, offset, limit + 1);
          case VOTES -> queries.byVotes(offset, limit + 1);
          case ACTIVITY -> queries.byActivity(offset, limit + 1);
        };
    int count = Math.min(limit, fitting.applyAsInt(ids));
    Long next =
        count == ids.size()
            ? null
            : Long.valueOf(followsIds(selection) ? ids.get(count - 1) : offset + count);
    List<Listed> rows =
        questions.read(ids.subList(0, count)).stream()
            .map(question -> new Listed(question, null))
            .toList();
    long total = totals.of(queries);
    return new Listing(new Stretch<>(rows, next), total, true, total);
  }

  private Listing found(
      ListQueries queries, long offset, int limit, ToIntFunction<List<Long>> fitting) {
    Selection selection = queries.selection();
    Search.Results results =
        search.find(selection.q(), selection.isNarrowed() ? queries.ids() : null, offset, limit);
    List<Long> ids = results.hits().stream().map(Hit::questionId).toList();
    int count = fitting.applyAsInt(ids);
    Map<Long, Hit> hits =
        results.hits().stream().collect(Collectors.toMap(Hit::questionId, hit -> hit));
    List<Listed> rows =
        questions.read(ids.subList(0, count)).stream()
            .map(question -> new Listed(question, hits.get(question.id)))
            .toList();
    long reachable = Math.min(results.total(), Search.MAX_HITS);
    Long next = count > 0 && offset + count < reachable ? Long.valueOf(offset + count) : null;
    return new Listing(new Stretch<>(rows, next), results.total(), results.isCounted(), reachable);
  }
}
