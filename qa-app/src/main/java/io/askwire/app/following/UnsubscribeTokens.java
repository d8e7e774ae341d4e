package io.askwire.app.following;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Checks the token of an unsubscribe link, which the router signs. */
@Singleton
public class UnsubscribeTokens {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int MAC_BYTES = 16;

  /**
   * Who was mailed, and about which question.
   *
   * @param forTags the question's tags if the mail came for following one, and else none; null for
   *     a link that does not say
   */
  public record Recipient(long questionId, String email, @Nullable List<String> forTags) {}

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
    List<String> lines = List.of(fields[1].toLowerCase(Locale.ROOT).split("\n", -1));
    return new Recipient(
        Long.parseLong(fields[0]),
        lines.get(0),
        lines.size() == 1 ? null : lines.stream().skip(1).filter(tag -> !tag.isEmpty()).toList());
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
