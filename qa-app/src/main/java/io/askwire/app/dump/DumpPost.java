package io.askwire.app.dump;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question or an answer as the dump has it, under the dump's ids.
 *
 * @param parentId null for a question
 */
record DumpPost(
    long id,
    @Nullable Long parentId,
    @Nullable Long acceptedId,
    Author author,
    @Nullable String title,
    String html,
    List<String> tags,
    int score,
    Instant created,
    Instant edited) {

  boolean isQuestion() {
    return parentId == null;
  }

  long threadId() {
    return parentId == null ? id : parentId;
  }

  /** With the id, this tells a post from another site's. The JDK specifies a string's hash. */
  long fingerprint() {
    return created.toEpochMilli() * 31 ^ (long) html.hashCode() << Integer.SIZE;
  }
}
