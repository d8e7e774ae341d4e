package io.askwire.app.history;

import io.askwire.app.post.Content;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A version of a post that an edit has replaced.
 *
 * @param content null once it has been purged
 * @param writtenBy empty if that is not known, as for plain SQL; likewise {@code replacedBy}
 * @param updatedAt the post's own time in that version
 */
public record Revision(
    long id,
    @Nullable Content content,
    String writtenBy,
    Instant writtenAt,
    Instant updatedAt,
    String replacedBy,
    Instant replacedAt) {
  public static List<String> peopleIn(List<Revision> revisions) {
    return revisions.stream()
        .flatMap(revision -> Stream.of(revision.writtenBy, revision.replacedBy))
        .filter(email -> !email.isEmpty())
        .distinct()
        .toList();
  }
}
