package io.askwire.app.pages;

import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.question.Listed;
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
  private static final String TAGS_PER_PAGE = "60";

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
      @RestQuery @Nullable String after) {
    return list("/", Selection.parse(null, tag, unanswered), after);
  }

  @GET
  @Path("search")
  public Response search(@RestQuery @Nullable String q, @RestQuery @Nullable String after) {
    return list("/search", Selection.parse(q, null, null), after);
  }

  @GET
  @Path("tags")
  public Response tags(@RestQuery @DefaultValue("") String q, @RestQuery @Nullable String after) {
    Stretch<TagUse> found = tags.startingWith(q, PageRequest.parse(after, TAGS_PER_PAGE));
    return Html.page(Templates.tags(q, found.items(), found.nextAfter()));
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

  private Response list(String path, Selection selection, @Nullable String after) {
    Stretch<Listed> found = lists.of(selection, PageRequest.parse(after, null));
    String query = selection.asQuery();
    String next =
        found.nextAfter() == null
            ? null
            : path + (query.isEmpty() ? "?" : query + "&") + "after=" + found.nextAfter();
    Reading reading = readings.forPage(found.items().stream().map(Listed::question).toList());
    return Html.page(
        Templates.questions(
            selection, found.items(), next, reading, visitor.choices(), tags.recent(SIDEBAR_TAGS)));
  }
}
