package io.askwire.router.console;

import io.askwire.router.status.History;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.status.Lookup;
import io.askwire.router.status.Overview;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code messages.html} shows: the messages that a search finds, or why there may be none. */
record MessagesPage(History history, Supplier<Overview> overviews, @Nullable Duration keep) {
  public record Row(MessageView view, boolean isParked, boolean succeeded) {
    Row(MessageView view) {
      this(view, view.state().equals("parked"), view.state().equals("delivered"));
    }
  }

  Map<String, Object> model(Query query) {
    Lookup lookup = query.lookup();
    var messages = history.messages(lookup);
    Long next = messages.next();
    Map<String, Object> model = new HashMap<>();
    model.put("rows", messages.items().stream().map(Row::new).toList());
    model.put("hasRows", !messages.items().isEmpty());
    model.put("older", next == null ? "" : query.link("/messages", "before", next.toString()));
    model.put(
        "changes", showsChanges(query, lookup) ? history.parkedChanges(lookup).items() : List.of());
    model.put("onlyParked", "parked".equals(lookup.state()));
    model.put("keep", keep == null ? "" : Formats.span(keep));
    if (lookup.question() != null) {
      history
          .question(lookup.question())
          .ifPresentOrElse(known -> model.put("known", known), () -> model.put("unknown", true));
    }
    if (messages.items().isEmpty()) {
      Overview overview = overviews.get();
      model.put("overview", overview);
      model.put(
          "silent", overview.channels().stream().filter(channel -> !channel.configured()).toList());
    }
    return model;
  }

  /** A parked change has no channel yet, and belongs on the first page only. */
  private static boolean showsChanges(Query query, Lookup lookup) {
    return lookup.channel() == null
        && (lookup.state() == null || lookup.state().equals("parked"))
        && query.get("before").isEmpty();
  }
}
