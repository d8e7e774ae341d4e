package io.askwire.app.post;

import io.askwire.app.http.Refusal;
import jakarta.persistence.Column;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.hibernate.annotations.SourceType;
import org.hibernate.annotations.UpdateTimestamp;
import org.jspecify.annotations.Nullable;

/** What questions and answers share. New rows come from {@link Inserts}. */
@MappedSuperclass
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public abstract class Post {
  public static final String IF_MATCH = "The ETag that was read; 412 if the post has changed since";

  private static final int ETAG_BYTES = 12;

  @Id public long id;
  public String email;
  public String text;

  @Column(name = "created_at", updatable = false)
  public Instant createdAt;

  @Column(name = "updated_at")
  @UpdateTimestamp(source = SourceType.DB)
  public Instant updatedAt;

  /** The name of the post's table. */
  public abstract String kind();

  public abstract long score();

  /** What an edit replaces. */
  protected abstract List<?> content();

  /** Taken from the content, since plain SQL may edit a post and leave {@code updated_at} alone. */
  public String etag() {
    byte[] digest = Digest.of(List.of(content(), updatedAt.toString()));
    return '"' + HexFormat.of().formatHex(digest, 0, ETAG_BYTES) + '"';
  }

  /** Takes an ETag without its quotes, as a shell leaves it, or marked weak, as a proxy does. */
  public void requireMatch(@Nullable String ifMatch) {
    if (ifMatch != null
        && !ifMatch.strip().equals("*")
        && !ifMatch.contains(etag().replace("\"", ""))) {
      throw Refusal.of(412, "This " + kind() + " has been edited since you read it.");
    }
  }

  public void storedAs(Stored stored) {
    id = stored.id();
    createdAt = stored.createdAt();
    updatedAt = stored.createdAt();
  }

  /** Leaves out an id whose post has just been deleted. */
  public static <P extends Post> List<P> inOrderOf(List<Long> ids, List<P> posts) {
    Map<Long, P> byId = posts.stream().collect(Collectors.toMap(post -> post.id, post -> post));
    return ids.stream().map(byId::get).filter(Objects::nonNull).toList();
  }
}
