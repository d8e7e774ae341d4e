package io.askwire.router.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.base.Suppliers;
import io.askwire.router.status.History;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.status.Overview;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A page of messages, each with the reason for its state.
 *
 * @param note set if nothing was found because the search was not understood
 */
public record Findings(List<Item> items, @Nullable Long next, @Nullable String note) {
  public record Item(@JsonUnwrapped MessageView view, String reason) {
    public boolean canRetry() {
      return view.state().equals("parked");
    }

    public boolean canDiscard() {
      return canRetry() || (view.state().equals("deferred") && view.recipient() != null);
    }

    public boolean succeeded() {
      return view.state().equals("delivered");
    }

    /** A withheld message's last reply is its reason. */
    public boolean hasReply() {
      return view.lastReply() != null && !view.state().equals("withheld");
    }
  }

  static Findings of(Query query, History history, Supplier<Overview> overviews) {
    Supplier<Overview> overview = Suppliers.memoize(overviews::get);
    var page = history.messages(query.lookup("before"));
    return new Findings(
        page.items().stream().map(view -> new Item(view, Reasons.of(view, overview))).toList(),
        page.next(),
        page.items().isEmpty() && !query.search().understood() ? Search.NOT_UNDERSTOOD : null);
  }
}
