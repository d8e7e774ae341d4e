package io.askwire.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.App;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import io.askwire.app.harness.Visitor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The site's public URL is https, as it is behind a proxy that ends TLS. */
class OidcSignInIT extends SharedApp {
  private static final String PUBLIC_URL = "https://ask.example.com";
  private static final String CLIENT_SECRET = "pa$$${word}\\$";
  private static final Map<String, Object> ANN =
      Map.of("email", "Ann@Example.com", "email_verified", true, "name", "Ann Lee");

  private static final MockOAuth2Server provider = new MockOAuth2Server();
  private static App site;

  @BeforeAll
  static void start() throws IOException {
    provider.start(InetAddress.getLoopbackAddress(), 0);
    site = instance(CLIENT_SECRET);
    site.awaitReady();
  }

  private static App instance(String clientSecret) throws IOException {
    return new App(
        postgres,
        Map.of(
            "ASKWIRE_AUTH",
            "OIDC",
            "ASKWIRE_PUBLIC_URL",
            PUBLIC_URL,
            "ASKWIRE_ALLOWED_DOMAINS",
            "example.com",
            "ASKWIRE_OIDC_ISSUER",
            provider.issuerUrl("staff").toString(),
            "ASKWIRE_OIDC_CLIENT_ID",
            "askwire",
            "ASKWIRE_OIDC_CLIENT_SECRET",
            clientSecret));
  }

  @AfterAll
  static void stop() {
    site.close();
    provider.shutdown();
  }

  @Test
  void aVerifiedAddressGetsASessionANameAndTokens() throws Exception {
    Visitor ann = new Visitor(site);
    Reply back = ann.open(callbackFor(ann, ANN));

    assertThat(back.header("Location")).as(back.response().body()).isEqualTo("/question/7");
    assertThat(back.response().headers().allValues("Set-Cookie"))
        .filteredOn(cookie -> cookie.startsWith("__Host-askwire_session="))
        .singleElement()
        .asString()
        .contains("Secure");
    assertThat(ann.cookieHeader()).doesNotContain("q_session");
    assertThat(ann.open("/account").response().body()).contains("ann@example.com", "Ann Lee");
    site.post("/question", post("bob@example.com", "Why?"), "Authorization", ann.newApiToken())
        .json(201);
    assertThat(postgres.select("select email from question")).isEqualTo("ann@example.com");
    assertThat(clientLogin()).isEqualTo("askwire:" + CLIENT_SECRET);
  }

  static Stream<Map<String, Object>> untrusted() {
    return Stream.of(
        Map.of("email", "ann@example.com", "email_verified", false),
        Map.of("email", "ann@example.com"),
        Map.of("email_verified", true),
        Map.of("email", "eve@example.net", "email_verified", true));
  }

  @ParameterizedTest
  @MethodSource("untrusted")
  void anUnverifiedMissingOrForeignAddressStaysOut(Map<String, Object> claims) {
    Visitor visitor = new Visitor(site);

    assertThat(visitor.open(callbackFor(visitor, claims)).status()).isEqualTo(403);
    assertThat(visitor.open("/account").status()).isEqualTo(303);
  }

  @Test
  void aCallbackWorksOnlyInTheBrowserThatBeganTheSignIn() {
    Visitor ann = new Visitor(site);
    String callback = callbackFor(ann, ANN);
    Visitor other = new Visitor(site);

    other.open(callback);

    assertThat(other.open("/account").status()).isEqualTo(303);
    assertThat(ann.open(callback).header("Location")).isEqualTo("/question/7");
  }

  @Test
  void oneInstanceFinishesASignInThatAnotherBeganWithNoClientSecret() throws IOException {
    try (App first = instance("")) {
      first.awaitReady();
      Visitor ann = new Visitor(first);
      String callback = callbackFor(ann, ANN);

      assertThat(ann.at(site).open(callback).header("Location")).isEqualTo("/question/7");
      assertThat(ann.open("/account").response().body()).contains("ann@example.com");
    }
  }

  @Test
  void anAddressCannotBeClaimedOnTheForm() {
    assertThat(new Visitor(site).submit("/sign-in", "email", "ann@example.com").status())
        .isEqualTo(403);
  }

  /** Goes from a page that needs sign-in to the provider, and returns where that sends one back. */
  private static String callbackFor(Visitor visitor, Map<String, Object> claims) {
    provider.enqueueCallback(
        new DefaultOAuth2TokenCallback(
            "staff", "someone", "JWT", List.of("askwire"), claims, 3600));
    String target = "/question/7";
    for (int hop = 0; hop < 4; hop++) {
      target = visitor.open(target).header("Location").replaceFirst("^" + PUBLIC_URL, "");
    }
    assertThat(URI.create(target).getQuery()).contains("code_challenge=", "nonce=");
    String callback = new Visitor(site).open(target).header("Location");
    assertThat(callback).startsWith(PUBLIC_URL + "/sign-in/oidc/callback?");
    return callback.substring(PUBLIC_URL.length());
  }

  private static String clientLogin() {
    String basic =
        Stream.generate(() -> provider.takeRequest(1, TimeUnit.SECONDS))
            .filter(request -> request.getPath().endsWith("/token"))
            .findFirst()
            .orElseThrow()
            .getHeader("Authorization");
    return URLDecoder.decode(
        new String(Base64.getDecoder().decode(basic.substring(6)), UTF_8), UTF_8);
  }
}
