package io.askwire.app.post;

import io.askwire.app.http.Refusal;
import jakarta.persistence.Column;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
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

  @Id public long id;
  public String email;
  public String text;

  @Column(name = "created_at", updatable = false)
  public Instant createdAt;

  @Column(name = "updated_at")
  @UpdateTimestamp(source = SourceType.DB)
  public Instant updatedAt;

  public abstract PostId postId();

  /** The name of the post's table. */
  public String kind() {
    return postId().kind();
  }

  /** Who made the last edit: empty if that is not known, and null if there was none. */
  public abstract @Nullable String lastEditor();

  public abstract long score();

  public abstract Content content();

  public String etag() {
    return content().etag(kind(), updatedAt);
  }

  public void requireMatch(@Nullable String ifMatch) {
    if (ifMatch != null && !Content.matches(ifMatch, etag())) {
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
