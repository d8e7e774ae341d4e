package io.askwire.router.following;

import com.google.common.base.Suppliers;
import io.askwire.router.aggregate.Change;
import io.askwire.router.support.Column;
import io.askwire.router.support.Sql;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * The followers in qa-app's table, for the length of one batch. Whoever follows only later hears
 * nothing.
 */
public final class FollowTable implements Followers {
  private final Handle ledger;
  private final Supplier<Boolean> hasAny;

  public FollowTable(Handle ledger) {
    this.ledger = ledger;
    hasAny = Suppliers.memoize(() -> Sql.holds(ledger, "EXISTS (SELECT FROM askwire_app.follow)"));
  }

  @Override
  public List<String> of(Audience audience, Change change) {
    boolean byTag = audience == Audience.TAG_FOLLOWER;
    if ((byTag && change.question().tags().isEmpty()) || !hasAny.get()) {
      return List.of();
    }
    return ledger
        .createQuery(
            "SELECT DISTINCT email FROM askwire_app.follow WHERE since <= :time AND "
                + (byTag ? "tag = ANY (:tags)" : "question_id = :question"))
        .bind("time", change.time())
        .bind("tags", Column.text(change.question().tags(), tag -> tag.toLowerCase(Locale.ROOT)))
        .bind("question", change.question().id())
        .mapTo(String.class)
        .list();
  }
}
