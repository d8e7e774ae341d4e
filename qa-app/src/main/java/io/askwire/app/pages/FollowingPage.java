package io.askwire.app.pages;

import io.askwire.app.following.Choices;
import io.askwire.app.following.Subscriptions;
import io.askwire.app.following.Topic;
import io.askwire.app.http.Refusal;
import io.askwire.app.question.Questions;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;

/** What the visitor follows and has muted, and the buttons that change it on any page. */
@Path("/following")
public class FollowingPage {
  private final Subscriptions subscriptions;
  private final Questions questions;
  private final Visitor visitor;

  FollowingPage(Subscriptions subscriptions, Questions questions, Visitor visitor) {
    this.subscriptions = subscriptions;
    this.questions = questions;
    this.visitor = visitor;
  }

  @GET
  public Response show() {
    return visitor.signedIn(
        "/following",
        email -> {
          Choices choices = subscriptions.of(email);
          return Html.page(
              Templates.following(
                  choices,
                  questions.headings(choices.follows().questions()),
                  questions.headings(choices.mutes().questions())));
        });
  }

  /** With {@code stay}, the visitor returns to this page and not to the topic's. */
  @POST
  public Response choose(
      @RestForm("topic") @DefaultValue("") String key,
      @RestForm @DefaultValue("") String choice,
      @RestForm boolean stay) {
    Topic topic = Topic.parse(key);
    String back = stay ? "/following" : pageOf(topic);
    return visitor.signedIn(
        back,
        email -> {
          switch (choice) {
            case "follow" -> subscriptions.follow(email, topic);
            case "unfollow" -> subscriptions.unfollow(email, topic);
            case "mute" -> subscriptions.mute(email, topic);
            case "unmute" -> subscriptions.unmute(email, topic);
            default -> throw Refusal.invalid("choice", "must be follow, unfollow, mute or unmute");
          }
          return Html.goTo(back);
        });
  }

  private static String pageOf(Topic topic) {
    if (topic.tag() != null) {
      return "/?tag=" + Formats.inUrl(topic.tag());
    }
    return topic.questionId() == null ? "/following" : "/thread/" + topic.questionId();
  }
}
