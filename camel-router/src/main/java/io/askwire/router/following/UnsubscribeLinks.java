package io.askwire.router.following;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.askwire.router.support.Database;
import io.askwire.router.support.Text;
import io.askwire.router.support.TimeLimit;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * Makes the signed link by which one person stops the mail that they got. qa-app checks it with the
 * same key.
 */
public final class UnsubscribeLinks {
  private static final int MAC_BYTES = 16;

  /** The link has to fit on one line of a mail's header. */
  private static final int MOST_TAG_BYTES = 300;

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

  /**
   * The tags are those for which the person may have been told: none if it was for the question.
   */
  public String of(String address, long question, List<String> tags) {
    String claim = question + ":" + Text.oneLine(address).strip() + "\n" + fitting(tags);
    String payload = BASE64.encodeToString(claim.toLowerCase(Locale.ROOT).getBytes(UTF_8));
    byte[] signature = Arrays.copyOf(mac.get().hashString(payload, UTF_8).asBytes(), MAC_BYTES);
    return publicUrl + "/unsubscribe/" + payload + "." + BASE64.encodeToString(signature);
  }

  private static String fitting(List<String> tags) {
    var lines = new StringJoiner("\n");
    int room = MOST_TAG_BYTES;
    for (String tag : tags) {
      int size = tag.getBytes(UTF_8).length + 1;
      if (size <= room) {
        lines.add(Text.oneLine(tag));
        room -= size;
      }
    }
    return lines.toString();
  }
}
