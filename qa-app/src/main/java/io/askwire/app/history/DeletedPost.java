package io.askwire.app.history;

import io.askwire.app.post.Content;
import io.askwire.app.post.PostId;
import java.time.Duration;
import java.time.Instant;

/**
 * A post that is kept for a while after its deletion.
 *
 * @param content empty if it has been purged
 * @param questionIsGone for an answer, which then comes back only with its question
 * @param deletedBy empty if that is not known, as for plain SQL
 */
public record DeletedPost(
    long id,
    PostId post,
    String email,
    Content content,
    boolean purged,
    boolean questionIsGone,
    String deletedBy,
    Instant deletedAt) {
  static final int KEPT_DAYS = 30;

  public Instant keptUntil() {
    return deletedAt.plus(Duration.ofDays(KEPT_DAYS));
  }
}
