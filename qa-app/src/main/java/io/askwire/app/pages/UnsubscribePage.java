package io.askwire.app.pages;

import io.askwire.app.following.Choices;
import io.askwire.app.following.Subscriptions;
import io.askwire.app.following.Topic;
import io.askwire.app.following.UnsubscribeTokens;
import io.askwire.app.following.Unsubscribes;
import io.askwire.app.http.Refusal;
import io.askwire.app.question.Question;
import io.askwire.app.question.Questions;
import io.askwire.app.tag.TagNames;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Where a mail's unsubscribe link leads. The signed token stands in for signing in. */
@Path("/unsubscribe/{token}")
public class UnsubscribePage {
  private final UnsubscribeTokens tokens;
  private final Subscriptions subscriptions;
  private final Unsubscribes unsubscribes;
  private final Questions questions;

  /**
   * What the page shows.
   *
   * @param title null if the question has been deleted
   * @param followed those of the tags that the recipient follows
   * @param done what has just been changed, in words
   */
  public record View(
      String email,
      long questionId,
      @Nullable String title,
      List<String> tags,
      List<String> followed,
      List<String> ended,
      Choices choices,
      String done) {}

  UnsubscribePage(
      UnsubscribeTokens tokens,
      Subscriptions subscriptions,
      Unsubscribes unsubscribes,
      Questions questions) {
    this.tokens = tokens;
    this.subscriptions = subscriptions;
    this.unsubscribes = unsubscribes;
    this.questions = questions;
  }

  /** Changes nothing, since mail scanners follow links. */
  @GET
  public Response offer(@RestPath String token) {
    return page(tokens.verify(token), "");
  }

  /** Takes the page's own buttons, and RFC 8058's one click, which must not be redirected. */
  @POST
  public Response choose(
      @RestPath String token,
      @RestForm("List-Unsubscribe") @Nullable String oneClick,
      @RestForm @Nullable String mute,
      @RestForm @Nullable String unmute,
      @RestForm @Nullable String unfollow,
      @RestForm @Nullable String follow) {
    UnsubscribeTokens.Recipient recipient = tokens.verify(token);
    String done;
    if (oneClick != null && oneClick.strip().equalsIgnoreCase("One-Click")) {
      subscriptions.mute(recipient.email(), Topic.ofQuestion(recipient.questionId()));
      unsubscribes.endFollows(recipient, unsubscribes.tagsBehind(recipient));
      done =
          "gets no more mail about this question"
              + listed(", and no longer follows ", unsubscribes.endedFollows(recipient));
    } else if (mute != null) {
      Topic topic = Topic.parse(mute);
      subscriptions.mute(recipient.email(), topic);
      done = "has muted " + inWords(topic) + ", mail that is already waiting too";
    } else if (unmute != null) {
      done = undo(recipient, Topic.parse(unmute));
    } else if (unfollow != null) {
      unsubscribes.endFollows(recipient, List.of(TagNames.folded(unfollow)));
      done = "no longer follows " + unfollow;
    } else if (follow != null) {
      unsubscribes.resumeFollows(recipient, List.of(TagNames.folded(follow)));
      done = "follows " + follow + " again";
    } else {
      throw Refusal.invalid("List-Unsubscribe", "must be One-Click");
    }
    return page(recipient, done);
  }

  /** Undoing the question's mute undoes all of the one click. */
  private String undo(UnsubscribeTokens.Recipient recipient, Topic topic) {
    subscriptions.unmute(recipient.email(), topic);
    List<String> ended =
        topic.questionId() == null ? List.of() : unsubscribes.endedFollows(recipient);
    unsubscribes.resumeFollows(recipient, ended);
    return "no longer mutes " + inWords(topic) + listed(", and again follows ", ended);
  }

  private Response page(UnsubscribeTokens.Recipient recipient, String done) {
    long id = recipient.questionId();
    Optional<Question> question = questions.read(List.of(id)).stream().findFirst();
    Choices choices = subscriptions.of(recipient.email());
    List<String> tags =
        Stream.concat(
                question.stream().flatMap(live -> live.tagNames().stream()),
                unsubscribes.tagsBehind(recipient).stream())
            .map(tag -> tag.toLowerCase(Locale.ROOT))
            .distinct()
            .toList();
    return Html.page(
        Templates.unsubscribe(
            new View(
                recipient.email(),
                id,
                question.map(Question::shownTitle).orElse(null),
                tags,
                tags.stream().filter(choices.follows()::hasTag).toList(),
                unsubscribes.endedFollows(recipient),
                choices,
                done)));
  }

  private static String inWords(Topic topic) {
    if (topic.tag() != null) {
      return "the tag " + topic.tag();
    }
    return topic.questionId() == null ? "all mail" : "this question";
  }

  private static String listed(String lead, List<String> tags) {
    return tags.isEmpty() ? "" : lead + String.join(" and ", tags);
  }
}
