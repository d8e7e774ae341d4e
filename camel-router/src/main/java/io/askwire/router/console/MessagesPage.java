package io.askwire.router.console;

import io.askwire.router.status.History;
import io.askwire.router.status.History.ParkedChangeView;
import io.askwire.router.status.Lookup;
import io.askwire.router.status.Overview;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code messages.html} shows: what a search finds, or why there may be nothing. */
record MessagesPage(History history, Supplier<Overview> overviews, @Nullable Duration keep) {
  public record ChangeRow(
      ParkedChangeView view, boolean hasAudience, boolean hasMissed, boolean hasMoreMissed) {
    ChangeRow(ParkedChangeView view) {
      this(
          view,
          view.served() != null,
          view.missedCount() > 0,
          view.missedCount() > view.missed().size());
    }
  }

  Map<String, Object> model(Query query) {
    Lookup lookup = query.lookup("changesBefore");
    Findings messages = Findings.of(query, history, overviews);
    var changes = history.parkedChanges(lookup);
    // Each list has its own further pages, on which the other does not come again.
    boolean showsMessages = query.get("changesBefore").isEmpty();
    boolean showsChanges = query.get("before").isEmpty();

    Map<String, Object> model = new HashMap<>();
    if (showsMessages) {
      model.put("rows", messages.items());
      model.put("older", further(query, "before", messages.next()));
    }
    if (showsChanges) {
      model.put("changes", changes.items().stream().map(ChangeRow::new).toList());
      model.put("olderChanges", further(query, "changesBefore", changes.next()));
    }
    model.put("isCostly", lookup.messageId() != null); // No index serves it.
    model.put("onlyParked", "parked".equals(lookup.state()));
    if (lookup.question() != null) {
      history
          .question(lookup.question())
          .ifPresentOrElse(known -> model.put("known", known), () -> model.put("unknown", true));
    }
    if (lookup.address() != null) {
      model.put("muted", String.join(", ", history.mutes(lookup.address())));
    }
    if ((!showsMessages || messages.items().isEmpty())
        && (!showsChanges || changes.items().isEmpty())) {
      if (messages.note() == null) {
        model.put("nothing", possibleCauses());
      } else {
        model.put("notUnderstood", messages.note());
      }
    }
    return model;
  }

  private Map<String, Object> possibleCauses() {
    Overview overview = overviews.get();
    return Map.of(
        "capture", overview.capture(),
        "silent",
            overview.channels().stream()
                .filter(channel -> !channel.configured())
                .flatMap(channel -> Reasons.holdingUp(channel).stream())
                .toList(),
        "keep", keep == null ? "" : Formats.span(keep));
  }

  private static String further(Query query, String paging, @Nullable Long next) {
    return next == null ? "" : query.with(paging, next.toString()).link("/messages");
  }
}
