package io.askwire.system.channels;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.twitter.twittertext.Extractor;
import com.twitter.twittertext.TwitterTextParser;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.Sent;
import io.askwire.system.harness.XServer.Reply;
import io.askwire.system.harness.XServer.Request;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is posted on X, and what its replies lead to. The server takes signed requests only. */
class XChannelIT extends OnSharedRouter {
  @Test
  void aPostHoldsTheNumberAndTitleOnly() throws Exception {
    String title = "Größe of \"List<String>\" & 100% {{a}} \\n 🍺?";
    long question = database.askPopular(title);

    assertThat(scenario.settle().posts()).containsExactly(opening(question) + title);
  }

  @Test
  void aTitleCannotMentionTagOrLink() throws Exception {
    long question =
        database.askPopular("@jack ＠jill #beer ＃ale $ACME example.com https://example.com/a?b end");

    String post = onlyPost();

    var extractor = new Extractor();
    assertThat(extractor.extractEntitiesWithIndices(post)).isEmpty();
    assertThat(post.replace("\u2060", ""))
        .isEqualTo(opening(question) + "@jack ＠jill #beer ＃ale $ACME example.com [link] end");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "酒", "🍺", "👩‍👩‍👧", "🇩🇪", "q\u0301"})
  void aLongTitleIsCutBetweenCharacters(String character) throws Exception {
    long question = database.askPopular(character.repeat(300));

    String post = onlyPost();

    assertThat(TwitterTextParser.parseTweet(post).weightedLength).isLessThanOrEqualTo(280);
    assertThat(post).matches(opening(question) + "(" + character + "){20,}…?");
  }

  @Test
  void aRateLimitIsWaitedOutWhileMailFlows() throws Exception {
    Instant reset = Instant.ofEpochSecond(Instant.now().getEpochSecond() + 5);
    scenario.x.replyNext(Reply.rateLimited(reset));

    long limited = database.askPopular("Limited");
    await("X has replied").until(() -> !requestsAbout(limited).isEmpty());
    long next = database.askPopular("Next");

    Sent sent = scenario.settle();
    assertThat(sent.posts())
        .containsExactlyInAnyOrder(opening(limited) + "Limited", opening(next) + "Next");
    assertThat(sent.mails()).hasSize(14);
    assertThat(requestsAbout(limited)).extracting(Request::status).containsExactly(429, 201);
    assertThat(requestsAbout(limited).get(1).at()).isAfterOrEqualTo(reset);
    assertThat(requestsAbout(next).get(0).at()).isAfterOrEqualTo(reset);
  }

  @Test
  void aServerErrorIsRetried() throws Exception {
    scenario.x.replyNext(Reply.error(500, "Internal error"));

    long question = database.askPopular("The title");

    assertThat(scenario.settle().posts()).hasSize(1);
    assertThat(requestsAbout(question)).extracting(Request::status).containsExactly(500, 201);
  }

  @Test
  void duplicateContentCountsAsDelivered() throws Exception {
    scenario.x.replyNext(Reply.duplicate());

    long question = database.askPopular("The title");

    scenario.settle();
    assertThat(requestsAbout(question)).extracting(Request::status).containsExactly(403);
    assertThat(
            scenario.outboxRows(
                "channel = 'x' and state = 'delivered' and question_id = " + question))
        .isOne();
  }

  @Test
  void aRefusedPostIsParkedWithTheReason() throws Exception {
    scenario.x.replyNext(Reply.error(400, "Text is not allowed"));

    long refused = database.askPopular("Refused");
    scenario.awaitOutboxRows(
        1,
        "state = 'parked' and last_reply like '%Text is not allowed%' and question_id = "
            + refused);
    long next = database.askPopular("Next");

    assertThat(scenario.settle().posts()).containsExactly(opening(next) + "Next");
  }

  private String onlyPost() throws Exception {
    List<String> posts = scenario.settle().posts();
    assertThat(posts).hasSize(1);
    return posts.get(0);
  }

  private List<Request> requestsAbout(long question) {
    return scenario.x.requests().stream()
        .filter(request -> request.text().startsWith(opening(question)))
        .toList();
  }

  private static String opening(long question) {
    return "Question " + question + " has 3 answers: ";
  }
}
