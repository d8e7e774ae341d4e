package io.askwire.app.vote;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.post.Post;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The stored votes. */
@Singleton
public class Votes {
  private static final String CAST =
      """
      insert into askwire_app.vote (%1$s_id, email, value) values (?, ?, ?)
      on conflict (%1$s_id, email) do update set value = excluded.value
      """;
  private static final String RETRACT =
      "delete from askwire_app.vote where %s_id = ? and email = ?";
  private static final String OF_PERSON =
      """
      select coalesce('question' || question_id, 'answer' || answer_id), value
      from askwire_app.vote where (question_id = any (?) or answer_id = any (?)) and email = ?
      """;

  /** One person's votes on some posts. */
  public record Ballot(Map<String, Integer> values) {
    public static final Ballot EMPTY = new Ballot(Map.of());

    public int on(Post post) {
      return values.getOrDefault(post.kind() + post.id, 0);
    }
  }

  private final Database database;

  Votes(Database database) {
    this.database = database;
  }

  /** Replaces the voter's earlier vote. 0 takes it back. */
  public void cast(Post post, String voter, long value) {
    if (value < -1 || value > 1) {
      throw Refusal.invalid("value", "must be 1, -1 or 0");
    }
    if (value != 0 && voter.equalsIgnoreCase(post.email)) {
      throw Refusal.of(403, "You cannot vote on your own " + post.kind() + ".");
    }
    try {
      if (value == 0) {
        database.change(RETRACT.formatted(post.kind()), post.id, voter);
      } else {
        database.change(CAST.formatted(post.kind()), post.id, voter, value);
      }
    } catch (RuntimeException failed) {
      throw Refusal.notFoundOr(failed, post.kind() + " " + post.id);
    }
  }

  public Ballot of(String voter, List<? extends Post> posts) {
    return new Ballot(
        database
            .rows(
                row -> Map.entry(row.getString(1), row.getInt(2)),
                OF_PERSON,
                ids(posts, "question"),
                ids(posts, "answer"),
                voter)
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private static long[] ids(List<? extends Post> posts, String kind) {
    return posts.stream()
        .filter(post -> post.kind().equals(kind))
        .mapToLong(post -> post.id)
        .toArray();
  }
}
