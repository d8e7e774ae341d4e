package io.askwire.app.following;

import io.askwire.app.http.Refusal;
import io.askwire.app.tag.TagNames;
import org.jspecify.annotations.Nullable;

/** A question, a tag or, with neither, all mail. */
public record Topic(@Nullable Long questionId, @Nullable String tag) {
  public static final Topic ALL = new Topic(null, null);

  public static Topic ofQuestion(long id) {
    return new Topic(id, null);
  }

  public static Topic ofTag(String tag) {
    return new Topic(null, TagNames.folded(tag));
  }

  /** Reads what a form sends: {@code all}, {@code question:7} or {@code tag:java}. */
  public static Topic parse(String key) {
    if (key.matches("question:-?\\d{1,18}")) {
      return ofQuestion(Long.parseLong(key.substring("question:".length())));
    } else if (key.startsWith("tag:") && !key.strip().equals("tag:")) {
      return ofTag(key.substring("tag:".length()));
    } else if (key.equals("all")) {
      return ALL;
    }
    throw Refusal.invalid("topic", "must be all, question:<id> or tag:<name>");
  }
}
