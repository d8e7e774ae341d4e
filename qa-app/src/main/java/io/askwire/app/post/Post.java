package io.askwire.app.post;

import jakarta.persistence.Column;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import org.hibernate.annotations.SourceType;
import org.hibernate.annotations.UpdateTimestamp;

/** The columns that questions and answers share. New rows come from {@link Inserts}. */
@MappedSuperclass
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public abstract class Post {
  @Id public long id;
  public String email;
  public String text;

  @Column(name = "created_at", updatable = false)
  public Instant createdAt;

  @Column(name = "updated_at")
  @UpdateTimestamp(source = SourceType.DB)
  public Instant updatedAt;
}
