package io.askwire.app.http;

import io.askwire.app.settings.Listener;
import io.askwire.app.settings.Settings;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import jakarta.inject.Singleton;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Tells this site from others, whose pages a browser would otherwise let reach an open qa-app. */
@Singleton
class OwnOrigin {
  private final boolean listensOnLoopback;
  private final String publicHost;
  private final String publicOrigin;

  OwnOrigin(Settings settings) {
    URI url = settings.publicUrl();
    int usualPort = settings.isHttps() ? 443 : 80;
    boolean showsPort = url.getPort() != -1 && url.getPort() != usualPort;
    listensOnLoopback = settings.listener().isLoopback();
    publicHost = url.getHost();
    publicOrigin = url.getScheme() + "://" + publicHost + (showsPort ? ":" + url.getPort() : "");
  }

  /** Any other name that leads to loopback is another site's, pointed here by DNS rebinding. */
  boolean isAddressedBy(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    return !listensOnLoopback
        || authority == null
        || namesLoopback(authority)
        || authority.host().equalsIgnoreCase(publicHost);
  }

  /** Browsers name the page's origin on every write. Other clients name none. */
  boolean isSourceOf(HttpServerRequest request) {
    String origin = request.getHeader("Origin");
    return origin == null
        || origin.equalsIgnoreCase(publicOrigin)
        || (origin.equalsIgnoreCase("http://" + request.getHeader("Host"))
            && namesLoopback(request.authority()));
  }

  private static boolean namesLoopback(@Nullable HostAndPort authority) {
    return authority != null && Listener.namesLoopback(authority.host());
  }
}
