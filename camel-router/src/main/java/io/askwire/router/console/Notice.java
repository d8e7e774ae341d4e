package io.askwire.router.console;

import io.askwire.router.rules.ParkedChanges;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What an action has come to, shown once above the page that follows it.
 *
 * @param tone good, waiting or bad
 * @param detail a rule's or a server's own words; may be empty
 */
public record Notice(String tone, String text, String detail) {
  static Notice nothingDone(String why) {
    return new Notice("waiting", "Nothing was done. " + why, "");
  }

  static Notice ofDiscard(int count, String noun) {
    return new Notice("good", "Discarded " + Formats.counted(count, noun) + ".", "");
  }

  static Notice ofRerun(ParkedChanges.Tally tally) {
    String done = "The rule ran well on " + Formats.counted(tally.done(), "change") + ".";
    return tally.errors().isEmpty()
        ? new Notice("good", done, "")
        : new Notice(
            "bad",
            "The rule failed again on "
                + Formats.counted(tally.errors().size(), "change")
                + "."
                + (tally.done() > 0 ? " " + done : ""),
            tally.errors().get(0));
  }

  static Notice ofRetry(Map<String, Long> countByState) {
    String results =
        new TreeMap<>(countByState)
            .entrySet().stream()
                .map(
                    state ->
                        Formats.counted(state.getValue(), "message")
                            + " "
                            + resultOf(state.getKey()))
                .collect(Collectors.joining(", "));
    boolean allDelivered = countByState.keySet().equals(Set.of("delivered"));
    return new Notice(
        countByState.containsKey("parked") ? "bad" : allDelivered ? "good" : "waiting",
        "Retried: " + results + ".",
        "");
  }

  private static String resultOf(String state) {
    return switch (state) {
      case "parked" -> "refused and parked again";
      case "waiting" -> "put back in line";
      default -> state;
    };
  }
}
