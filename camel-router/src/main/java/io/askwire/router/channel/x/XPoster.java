package io.askwire.router.channel.x;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Longs;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/**
 * Posts the body through API v2. camel-twitter speaks v1.1, which X refuses to self-serve accounts.
 */
public final class XPoster implements Processor {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** X has 403 for an account's permissions, suspension and spending too, in words that change. */
  private static final Pattern ABOUT_THE_POST = Pattern.compile("(?i)too long|with .{0,20}content");

  private final XAccount account;

  // Made at the first post: its TLS set-up would slow every start.
  private final Supplier<HttpClient> client =
      Suppliers.memoize(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(TIMEOUT)
                  .build());

  public XPoster(XAccount account) {
    this.account = account;
  }

  @Override
  public void process(Exchange exchange) throws IOException, InterruptedException {
    String text = exchange.getMessage().getBody(String.class);
    HttpRequest request =
        HttpRequest.newBuilder(account.posts())
            .timeout(TIMEOUT)
            .header("Authorization", account.authorization())
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of("text", text))))
            .build();
    Outcome outcome = outcomeOf(client.get().send(request, HttpResponse.BodyHandlers.ofString()));
    if (!(outcome instanceof Outcome.Delivered)) {
      throw new Undelivered(outcome);
    }
    exchange.getMessage().setHeader(Headers.REPLY, outcome.reply());
  }

  private static Outcome outcomeOf(HttpResponse<String> response) {
    int status = response.statusCode();
    String body = response.body();
    String reply = "HTTP " + status + " " + body;
    // X has no idempotency key: its refusal of a repeat is the proof that an earlier attempt got
    // through.
    if (status / 100 == 2 || (status == 403 && body.contains("duplicate content"))) {
      return new Outcome.Delivered(reply);
    }
    if (status == 404) {
      return new Outcome.ChannelDown(reply);
    }
    if (status == 403 && !ABOUT_THE_POST.matcher(body).find()) {
      return new Outcome.ProbablyDown(reply);
    }
    long reset =
        status == 429
            ? response.headers().firstValue("x-rate-limit-reset").map(Longs::tryParse).orElse(0L)
            : 0;
    return Outcome.ofHttpFailure(status, body, Instant.ofEpochSecond(reset));
  }
}
