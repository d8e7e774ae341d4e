package io.askwire.app.pages;

import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.question.Listed;
import io.askwire.app.question.Listing;
import io.askwire.app.question.Question;
import io.askwire.app.question.QuestionLists;
import io.askwire.app.question.Selection;
import io.askwire.app.reader.Reading;
import io.askwire.app.reader.Readings;
import io.askwire.app.tag.TagUse;
import io.askwire.app.tag.Tags;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The lists of questions and of tags. */
@Path("/")
public class ListPages {
  private static final int SIDEBAR_TAGS = 20;
  private static final int TAGS_PER_PAGE = 60;
  private static final int PER_PAGE = 20;

  /**
   * One page of a list. Pages count from 1.
   *
   * @param hasAny whether there are questions under the tag, or without one, at all
   */
  public record View(Selection selection, Listing listing, long page, boolean hasAny) {
    public long lastPage() {
      long byTotal = (listing.reachable() + PER_PAGE - 1) / PER_PAGE;
      return listing.page().nextAfter() == null ? page : Math.max(byTotal, page + 1);
    }

    public String pageLink(long number) {
      String query = selection.asQuery();
      return path(selection)
          + query
          + (number == 1 ? "" : (query.isEmpty() ? "?" : "&") + "page=" + number);
    }

    public String newer() {
      return pageLink(page - 1);
    }

    public String older() {
      return pageLink(page + 1);
    }

    public String first() {
      return pageLink(1);
    }

    public String last() {
      return pageLink(lastPage());
    }

    /** The same list in another order, or with only its unanswered questions. */
    public String tab(String name) {
      boolean unanswered = name.equals("unanswered");
      return "/"
          + Selection.parse(null, selection.tag(), "" + unanswered, unanswered ? null : name)
              .asQuery();
    }

    public String currentTab() {
      return selection.unanswered() ? "unanswered" : selection.sort().key();
    }
  }

  private final QuestionLists lists;
  private final Tags tags;
  private final Readings readings;
  private final Visitor visitor;

  ListPages(QuestionLists lists, Tags tags, Readings readings, Visitor visitor) {
    this.lists = lists;
    this.tags = tags;
    this.readings = readings;
    this.visitor = visitor;
  }

  @GET
  public Response questions(
      @RestQuery @Nullable String tag,
      @RestQuery @Nullable String unanswered,
      @RestQuery @Nullable String sort,
      @RestQuery @DefaultValue("1") int page) {
    return list(Selection.parse(null, tag, unanswered, sort), page);
  }

  @GET
  @Path("search")
  public Response search(
      @RestQuery @Nullable String q,
      @RestQuery @Nullable String tag,
      @RestQuery @DefaultValue("1") int page) {
    return list(Selection.parse(q, tag, null, null), page);
  }

  @GET
  @Path("tags")
  public Response tags(@RestQuery @DefaultValue("") String q, @RestQuery @Nullable String after) {
    PageRequest request = PageRequest.parse(after, "" + TAGS_PER_PAGE);
    Stretch<TagUse> found = tags.startingWith(q, request);
    Long previous =
        request
            .after()
            .filter(seen -> seen > 0)
            .map(seen -> Math.max(seen - TAGS_PER_PAGE, 0))
            .orElse(null);
    return Html.page(Templates.tags(q, found.items(), previous, found.nextAfter()));
  }

  /** A fragment, fetched while a title is typed, or once the question {@code beside} is shown. */
  @GET
  @Path("similar")
  public Response similar(
      @RestQuery @DefaultValue("") String title, @RestQuery @Nullable Long beside) {
    List<Question> others =
        lists.similarTo(title).stream().filter(other -> !Objects.equals(other.id, beside)).toList();
    return Html.page(Templates.similar(others, beside != null));
  }

  /** A page past the end is the last. */
  private Response list(Selection selection, int wanted) {
    long page = Math.max(wanted, 1);
    Listing listing = lists.from(selection, (page - 1) * PER_PAGE, PER_PAGE);
    if (listing.page().items().isEmpty() && page > 1) {
      page = Math.max((listing.reachable() + PER_PAGE - 1) / PER_PAGE, 1);
      listing = lists.from(selection, (page - 1) * PER_PAGE, PER_PAGE);
    }
    List<Listed> rows = listing.page().items();
    boolean hasAny =
        !rows.isEmpty()
            || lists.from(Selection.parse(null, selection.tag(), null, null), 0, 1).total() > 0;
    Reading reading = readings.forPage(rows.stream().map(Listed::question).toList());
    return Html.page(
        Templates.questions(
            new View(selection, listing, page, hasAny),
            reading,
            visitor.choices(),
            tags.recent(SIDEBAR_TAGS)));
  }

  private static String path(Selection selection) {
    return selection.q().isEmpty() ? "/" : "/search";
  }
}
