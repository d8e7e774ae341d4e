package io.askwire.app.history;

import io.askwire.app.post.Content;
import io.askwire.app.tag.TagNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An edit, combined with what someone else has saved since it began.
 *
 * @param content where both have changed a field, it holds the editor's own
 * @param conflicts the names of those fields
 */
public record Merge(Content content, List<String> conflicts) {
  /** Without a known base, every field that differs is a conflict. */
  public static Merge of(Optional<Content> base, Content mine, Content theirs) {
    List<String> conflicts = new ArrayList<>();
    String title = pick("title", base.map(Content::title), mine.title(), theirs.title(), conflicts);
    String text = pick("text", base.map(Content::text), mine.text(), theirs.text(), conflicts);
    List<String> tags =
        base.map(was -> tags(was.tags(), mine.tags(), theirs.tags())).orElse(mine.tags());
    if (base.isPresent()
        ? tags.size() > Math.max(TagNames.MAX_TAGS, theirs.tags().size())
        : !tags.equals(theirs.tags())) {
      conflicts.add("tags");
    }
    return new Merge(new Content(title, text, tags), conflicts);
  }

  private static String pick(
      String field, Optional<String> base, String mine, String theirs, List<String> conflicts) {
    if (same(mine, theirs) || base.filter(was -> same(was, mine)).isPresent()) {
      return theirs;
    }
    if (base.filter(was -> same(was, theirs)).isEmpty()) {
      conflicts.add(field);
    }
    return mine;
  }

  /** A browser does not keep the kind of a line's end. */
  private static boolean same(String one, String other) {
    return one.replace("\r\n", "\n").equals(other.replace("\r\n", "\n"));
  }

  /** Each side's additions and removals both count. */
  private static List<String> tags(List<String> base, List<String> mine, List<String> theirs) {
    return mine.equals(base)
        ? theirs
        : Stream.concat(mine.stream(), theirs.stream())
            .distinct()
            .filter(tag -> !base.contains(tag) || (mine.contains(tag) && theirs.contains(tag)))
            .toList();
  }
}
