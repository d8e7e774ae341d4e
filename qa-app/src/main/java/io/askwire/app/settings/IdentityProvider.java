package io.askwire.app.settings;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The OpenID Connect provider, and Askwire's registration with it. */
public record IdentityProvider(URI issuer, String clientId, Optional<String> clientSecret) {
  public static final String CALLBACK = "/sign-in/oidc/callback";

  static IdentityProvider from(Environment environment) {
    return new IdentityProvider(
        environment
            .get("ASKWIRE_OIDC_ISSUER")
            .map(text -> text.replaceFirst("/\\.well-known/openid-configuration$", ""))
            .flatMap(Settings::baseUrl)
            .filter(url -> Settings.isHttps(url) || Listener.namesLoopback(url.getHost()))
            .orElseThrow(
                () ->
                    new CannotStart(
                        "Set ASKWIRE_OIDC_ISSUER to your provider's https URL, such as https://id.example.com/realms/staff.")),
        environment
            .get("ASKWIRE_OIDC_CLIENT_ID")
            .orElseThrow(
                () ->
                    new CannotStart(
                        "Set ASKWIRE_OIDC_CLIENT_ID and ASKWIRE_OIDC_CLIENT_SECRET to what your provider issued for Askwire.")),
        environment.get("ASKWIRE_OIDC_CLIENT_SECRET"));
  }

  Map<String, String> quarkusProperties(Settings settings) {
    Map<String, String> properties = new HashMap<>();
    properties.put("quarkus.oidc.auth-server-url", issuer.toString());
    properties.put("quarkus.oidc.client-id", clientId);
    clientSecret.ifPresent(secret -> properties.put("quarkus.oidc.credentials.secret", secret));
    // No browser keeps quarkus-oidc's own session cookie, so none that it presents may be valid.
    properties.put(
        "quarkus.oidc.token-state-manager.encryption-secret", UUID.randomUUID().toString());
    properties.put("quarkus.oidc.authentication.redirect-path", settings.link(CALLBACK).toString());
    properties.put(
        "quarkus.oidc.authentication.cookie-force-secure", Boolean.toString(settings.isHttps()));
    return properties;
  }

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return issuer.toString();
  }
}
