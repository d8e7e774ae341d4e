package io.askwire.router.outbox;

import java.util.List;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.ProcessorEndpoint;

/**
 * {@code to: outbox:NAME} stores a message with the batch; {@code from: outbox:NAME} delivers it.
 */
public final class OutboxComponent extends DefaultComponent {
  private final List<String> channels;

  public OutboxComponent(List<String> channels) {
    this.channels = channels;
  }

  @Override
  protected Endpoint createEndpoint(String uri, String channel, Map<String, Object> parameters) {
    if (!channels.contains(channel)) {
      throw new IllegalArgumentException(
          "no route defines the channel '%s' (from: outbox:%1$s); there are %s"
              .formatted(channel, channels));
    }
    parameters.clear(); // ChannelSpec has read them.
    return new ProcessorEndpoint(
        uri, this, exchange -> Drafts.of(exchange).add(channel, exchange.getMessage())) {
      /** Passive: a dispatcher takes the route from it and does the calling. */
      @Override
      public Consumer createConsumer(Processor route) {
        return new DefaultConsumer(this, route);
      }
    };
  }
}
