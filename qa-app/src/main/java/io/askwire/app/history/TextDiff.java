package io.askwire.app.history;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What differs between two texts: the changed lines, word by word, with a little around them. */
public final class TextDiff {
  private static final int CONTEXT_LINES = 2;

  /**
   * The library's time grows with the square of what differs, so more is shown as replaced whole.
   */
  private static final int MOST_COMPARED = 1_000;

  private static final Pattern LINE_END = Pattern.compile("(?<=\n)");
  private static final Pattern WORD =
      Pattern.compile("(?s)[\\p{L}\\p{N}\\p{M}&&[^\\p{IsHan}]]++|.");

  public enum Kind {
    SAME,
    REMOVED,
    ADDED,
    SKIPPED
  }

  /** Plain text, never HTML. */
  public record Piece(Kind kind, String text) {}

  private record Run(List<String> before, List<String> after, boolean same) {}

  private TextDiff() {}

  /** Empty if they are the same. */
  public static List<Piece> between(String before, String after) {
    List<Run> runs = compare(lines(before), lines(after));
    List<Piece> pieces = new ArrayList<>();
    int wordsLeft = 5 * MOST_COMPARED;
    for (int place = 0; place < runs.size() && runs.stream().anyMatch(run -> !run.same); place++) {
      Run run = runs.get(place);
      if (run.same) {
        addContext(
            run.before,
            place > 0 ? CONTEXT_LINES : 0,
            place < runs.size() - 1 ? CONTEXT_LINES : 0,
            pieces);
      } else if (wordsLeft > 0) {
        List<String> removed = words(run.before);
        wordsLeft -= removed.size();
        compare(removed, words(run.after)).forEach(part -> add(part, pieces));
      } else {
        add(run, pieces);
      }
    }
    return pieces.stream()
        .filter(piece -> piece.kind == Kind.SKIPPED || !piece.text.isEmpty())
        .toList();
  }

  private static void addContext(List<String> lines, int first, int last, List<Piece> pieces) {
    if (lines.size() <= first + last + 1) {
      pieces.add(piece(Kind.SAME, lines));
    } else {
      pieces.add(piece(Kind.SAME, lines.subList(0, first)));
      pieces.add(new Piece(Kind.SKIPPED, ""));
      pieces.add(piece(Kind.SAME, lines.subList(lines.size() - last, lines.size())));
    }
  }

  private static void add(Run run, List<Piece> pieces) {
    pieces.add(piece(run.same ? Kind.SAME : Kind.REMOVED, run.before));
    if (!run.same) {
      pieces.add(piece(Kind.ADDED, run.after));
    }
  }

  private static List<Run> compare(List<String> before, List<String> after) {
    int shorter = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shorter && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    List<String> from = before.subList(head, before.size() - tail);
    List<String> to = after.subList(head, after.size() - tail);
    List<Run> runs = new ArrayList<>(List.of(new Run(before.subList(0, head), List.of(), true)));
    if (Math.max(from.size(), to.size()) > MOST_COMPARED) {
      runs.add(new Run(from, to, false));
    } else {
      for (AbstractDelta<String> delta : DiffUtils.diff(from, to, true).getDeltas()) {
        runs.add(
            new Run(
                delta.getSource().getLines(),
                delta.getTarget().getLines(),
                delta.getType() == DeltaType.EQUAL));
      }
    }
    runs.add(new Run(before.subList(before.size() - tail, before.size()), List.of(), true));
    return runs;
  }

  private static List<String> lines(String text) {
    return List.of(LINE_END.split(text.replace("\r\n", "\n")));
  }

  private static List<String> words(List<String> lines) {
    return WORD.matcher(String.join("", lines)).results().map(MatchResult::group).toList();
  }

  private static Piece piece(Kind kind, List<String> parts) {
    return new Piece(kind, String.join("", parts));
  }
}
