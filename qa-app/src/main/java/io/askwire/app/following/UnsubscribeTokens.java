package io.askwire.app.following;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks the token of an unsubscribe link, which the router signs. */
@Singleton
public class UnsubscribeTokens {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int MAC_BYTES = 16;

  /** Who was mailed, and about which question. */
  public record Recipient(long questionId, String email) {}

  private final Database database;

  UnsubscribeTokens(Database database) {
    this.database = database;
  }

  public Recipient verify(String token) {
    String[] parts = token.split("\\.", 2);
    if (parts.length != 2 || !MessageDigest.isEqual(mac(parts[0]), utf8(parts[1]))) {
      throw Refusal.of(
          404, "This unsubscribe link is incomplete or altered. Copy all of it from the mail.");
    }
    String[] fields =
        new String(Base64.getUrlDecoder().decode(parts[0]), StandardCharsets.UTF_8).split(":", 2);
    return new Recipient(Long.parseLong(fields[0]), fields[1].toLowerCase(Locale.ROOT));
  }

  private byte[] mac(String payload) {
    String key = database.secret("unsubscribe");
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(utf8(key), ALGORITHM));
      return Base64.getUrlEncoder()
          .withoutPadding()
          .encode(Arrays.copyOf(mac.doFinal(utf8(payload)), MAC_BYTES));
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
