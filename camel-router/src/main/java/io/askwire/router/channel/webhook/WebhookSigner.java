package io.askwire.router.channel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import java.time.Clock;
import java.util.Base64;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/** Adds the three headers of the Standard Webhooks specification. Each attempt is signed anew. */
public final class WebhookSigner implements Processor {
  private final HashFunction hmac;
  private final Clock clock;

  /**
   * Takes the name of the setting, not its value, which keeps the secret out of the route's URIs.
   */
  public WebhookSigner(Settings settings, @Nullable Object secretSetting, Clock clock) {
    if (!(secretSetting instanceof String name)) {
      throw new IllegalArgumentException(
          "sign:webhook needs secretIn, the name of the setting that holds the secret");
    }
    String secret = settings.require(name, "the webhook's secret");
    try {
      hmac = Hashing.hmacSha256(Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")));
    } catch (IllegalArgumentException e) {
      throw new StartupFault(name + " must be whsec_ followed by the secret in base64");
    }
    this.clock = clock;
  }

  @Override
  public void process(Exchange exchange) {
    Message message = exchange.getMessage();
    // Dots separate the signed parts, so the id may have none.
    String id = Notification.of(exchange).messageId().replace('.', '_');
    long timestamp = clock.instant().getEpochSecond();
    byte[] signature =
        hmac.hashString(id + "." + timestamp + "." + message.getBody(String.class), UTF_8)
            .asBytes();
    message.setHeader("webhook-id", id);
    message.setHeader("webhook-timestamp", timestamp);
    message.setHeader("webhook-signature", "v1," + Base64.getEncoder().encodeToString(signature));
  }
}
