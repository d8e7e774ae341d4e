package io.askwire.app.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dump holds no addresses, so each author gets one that can never be mailed. */
record Author(String mailbox, String name) {

  /** A deleted account leaves only its display name, or not even that. */
  static Author of(@Nullable Long userId, @Nullable String displayName) {
    if (userId != null) {
      return new Author("user" + userId, displayName == null ? "user" + userId : displayName);
    }
    String name = displayName == null ? "Anonymous" : displayName;
    return new Author("former-" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), name);
  }

  String addressAt(int site) {
    return mailbox + "@site" + site + ".invalid";
  }
}
