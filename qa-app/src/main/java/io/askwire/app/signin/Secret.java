package io.askwire.app.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.app.post.Digest;
import java.security.SecureRandom;
import java.util.Base64;

/** What a link, a cookie or an API token holds. 256 random bits need no salt or slow hash. */
record Secret(String text) {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  /** The prefix lets a secret scanner recognise a leaked token. */
  static Secret random() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return new Secret("askwire_" + BASE64.encodeToString(bytes));
  }

  /** Another secret, the same whenever this one's holder gives that key. */
  Secret derived(String key) {
    return new Secret("askwire_" + digest("token " + key + " " + text));
  }

  /** The only form in which a secret goes to the database, and so to its log. */
  byte[] hash() {
    return sha256(text);
  }

  /** Only the session's holder can work this out, and it gives the session away to nobody. */
  String csrfToken() {
    return digest("csrf " + text);
  }

  static String digest(String text) {
    return BASE64.encodeToString(sha256(text));
  }

  private static byte[] sha256(String text) {
    return Digest.of(text.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
