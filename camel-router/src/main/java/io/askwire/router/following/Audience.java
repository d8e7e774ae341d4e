package io.askwire.router.following;

import java.util.stream.Stream;

/** The people for whom a rule with {@code forEach} runs, once each. */
public enum Audience {
  QUESTION_FOLLOWER("question-follower"),
  TAG_FOLLOWER("tag-follower");

  private final String key;

  Audience(String key) {
    this.key = key;
  }

  public static Audience named(String key) {
    return Stream.of(values())
        .filter(audience -> audience.key.equals(key))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "forEach is question-follower or tag-follower, not " + key));
  }
}
