package io.askwire.router.channel.webhook;

import io.askwire.router.outbox.ChannelSpec;
import org.apache.camel.Component;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.spi.ComponentCustomizer;

/**
 * camel-http waits three minutes and retries by itself; in a channel the outbox does the retrying.
 */
public final class HttpDefaults implements ComponentCustomizer {
  @Override
  public void configure(String name, Component component) {
    if (component instanceof HttpComponent http) {
      http.setConnectTimeout(10_000);
      http.setResponseTimeout(15_000);
      http.setSoTimeout(15_000);
      http.setConnectionsPerRoute(ChannelSpec.WINDOW);
      http.setAutomaticRetriesDisabled(true);
      http.setCookieManagementDisabled(true);
    }
  }
}
