package io.askwire.router.following;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.askwire.router.support.Database;
import io.askwire.router.support.TimeLimit;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * Makes the signed link by which one person leaves one question. qa-app checks it with the same
 * key.
 */
public final class UnsubscribeLinks {
  private static final int MAC_BYTES = 16;
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private final String publicUrl;
  private final Supplier<HashFunction> mac;

  public UnsubscribeLinks(String publicUrl, Supplier<String> key) {
    this.publicUrl = publicUrl;
    mac = Suppliers.memoize(() -> Hashing.hmacSha256(TimeLimit.excluding(key).getBytes(UTF_8)));
  }

  /**
   * The key is read at its first use, since qa-app may create its tables after the router has
   * started.
   */
  public static UnsubscribeLinks withKeyIn(Database database, String publicUrl) {
    return new UnsubscribeLinks(
        publicUrl,
        () -> {
          try (Handle session = database.open()) {
            return session
                .select("SELECT value FROM askwire_app.secret WHERE name = 'unsubscribe'")
                .mapTo(String.class)
                .one();
          }
        });
  }

  public String of(String address, long question) {
    String payload =
        BASE64.encodeToString(
            (question + ":" + address.strip().toLowerCase(Locale.ROOT)).getBytes(UTF_8));
    byte[] signature = Arrays.copyOf(mac.get().hashString(payload, UTF_8).asBytes(), MAC_BYTES);
    return publicUrl + "/unsubscribe/" + payload + "." + BASE64.encodeToString(signature);
  }
}
