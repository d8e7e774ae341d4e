package io.askwire.app.pages;

import io.askwire.app.following.Subscriptions;
import io.askwire.app.following.Topic;
import io.askwire.app.following.UnsubscribeTokens;
import io.askwire.app.http.Refusal;
import io.askwire.app.question.Question;
import io.askwire.app.question.Questions;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Where a mail's unsubscribe link leads. The signed token stands in for signing in. */
@Path("/unsubscribe/{token}")
public class UnsubscribePage {
  private final UnsubscribeTokens tokens;
  private final Subscriptions subscriptions;
  private final Questions questions;

  UnsubscribePage(UnsubscribeTokens tokens, Subscriptions subscriptions, Questions questions) {
    this.tokens = tokens;
    this.subscriptions = subscriptions;
    this.questions = questions;
  }

  /** Changes nothing, since mail scanners follow links. */
  @GET
  public Response offer(@RestPath String token) {
    return page(tokens.verify(token), false);
  }

  /** Takes the page's own buttons, and RFC 8058's one click, which must not be redirected. */
  @POST
  public Response choose(
      @RestPath String token,
      @RestForm("List-Unsubscribe") @Nullable String oneClick,
      @RestForm @Nullable String mute,
      @RestForm @Nullable String unmute) {
    UnsubscribeTokens.Recipient recipient = tokens.verify(token);
    if (oneClick != null && oneClick.strip().equalsIgnoreCase("One-Click")) {
      subscriptions.unsubscribe(recipient.email(), recipient.questionId());
    } else if (mute != null) {
      subscriptions.mute(recipient.email(), Topic.parse(mute));
    } else if (unmute != null) {
      subscriptions.unmute(recipient.email(), Topic.parse(unmute));
    } else {
      throw Refusal.invalid("List-Unsubscribe", "must be One-Click");
    }
    return page(recipient, true);
  }

  private Response page(UnsubscribeTokens.Recipient recipient, boolean saved) {
    long id = recipient.questionId();
    Question question = questions.read(List.of(id)).stream().findFirst().orElse(null);
    return Html.page(
        Templates.unsubscribe(id, question, subscriptions.of(recipient.email()), saved));
  }
}
