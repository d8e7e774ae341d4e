package io.askwire.router.channel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.askwire.router.outbox.ChannelSpec;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.component.http.HttpEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * camel-http as a channel needs it: short timeouts, no retries of its own, and the URL exactly as
 * given.
 */
public final class WebhookComponent extends HttpComponent {
  public WebhookComponent() {
    setConnectTimeout(10_000);
    setResponseTimeout(15_000);
    setSoTimeout(15_000);
    setConnectionsPerRoute(ChannelSpec.WINDOW);
    setAutomaticRetriesDisabled(true);
    setCookieManagementDisabled(true);
  }

  @Override
  public boolean useRawUri() {
    return true;
  }

  /** Camel decodes and encodes a URL again, which would break one that is signed. */
  @Override
  protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters)
      throws Exception {
    var endpoint = (HttpEndpoint) super.createEndpoint(uri, remaining, parameters);
    List<String> notForCamel =
        pairs(endpoint.getHttpUri().getRawQuery()).map(WebhookComponent::name).toList();
    List<String> given = Splitter.on('?').limit(2).splitToList(uri);
    String query =
        pairs(given.size() > 1 ? given.get(1) : null)
            .filter(pair -> notForCamel.contains(name(pair)))
            .collect(Collectors.joining("&"));
    endpoint.setHttpUri(
        URI.create(
            given.get(0).replaceFirst("^(https?):(//)?", "$1://")
                + (query.isEmpty() ? "" : "?" + query)));
    return endpoint;
  }

  private static Stream<String> pairs(@Nullable String query) {
    return Splitter.on('&').omitEmptyStrings().splitToStream(requireNonNullElse(query, ""));
  }

  private static String name(String pair) {
    return URLDecoder.decode(pair.replaceFirst("=.*", ""), UTF_8);
  }
}
