package io.askwire.app.following;

import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** All that one person follows and has muted. */
public record Choices(Topics follows, Topics mutes, boolean mutesAll) {

  /** Questions and tags. */
  public record Topics(List<Long> questions, List<String> tags) {
    static Topics of(List<Topic> topics) {
      return new Topics(
          topics.stream().map(Topic::questionId).filter(Objects::nonNull).toList(),
          topics.stream().map(Topic::tag).filter(Objects::nonNull).toList());
    }

    public boolean hasQuestion(long id) {
      return questions.contains(id);
    }

    public boolean hasTag(String tag) {
      return tags.contains(tag.toLowerCase(Locale.ROOT));
    }
  }

  public static final Choices NONE = of(List.of(), List.of());

  /** Which wider mute withholds the mail about whatever has these tags; empty if none does. */
  public String widerMute(List<String> tags) {
    return mutesAll
        ? "all mail"
        : tags.stream().filter(mutes::hasTag).findFirst().map(tag -> "the tag " + tag).orElse("");
  }

  static Choices of(List<Topic> follows, List<Topic> mutes) {
    return new Choices(Topics.of(follows), Topics.of(mutes), mutes.contains(Topic.ALL));
  }
}
