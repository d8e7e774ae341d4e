package io.askwire.app.signin;

import io.askwire.app.database.Database;
import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Token buckets, kept in the database so that they hold across instances and restarts. */
@Singleton
class RateLimits {
  /** So many at once, which come back evenly over the period. */
  record Limit(String name, int count, Duration period) {
    Duration step() {
      return period.dividedBy(count);
    }

    long retryAfterSeconds() {
      return Math.max(1, step().plusMillis(999).toSeconds());
    }
  }

  static final Limit LINKS_TO_ADDRESS = new Limit("links to", 5, Duration.ofMinutes(15));

  /** Generous, since behind a proxy everyone is one client. */
  static final Limit LINKS_FOR_CLIENT = new Limit("links for", 200, Duration.ofMinutes(15));

  private static final String TAKE =
      """
      insert into askwire_app.allowance as used values (?, now() + ?::interval)
      on conflict (name) do update
        set full_at = greatest(used.full_at, now()) + (excluded.full_at - now())
        where used.full_at + (excluded.full_at - now()) <= clock_timestamp() + ?::interval
      """;

  final Limit writes;

  private final Database database;

  RateLimits(Database database, Settings settings) {
    this.database = database;
    writes = new Limit("writes by", settings.access().writesPerMinute(), Duration.ofMinutes(1));
  }

  /** Returns whether one was left to take. */
  boolean take(Limit limit, String who) {
    String bucket = limit.name() + " " + who;
    return database.change(TAKE, bucket, limit.step().toString(), limit.period().toString()) > 0;
  }

  void giveBack(Limit limit, String who) {
    database.change(
        "update askwire_app.allowance set full_at = full_at - ?::interval where name = ?",
        limit.step().toString(),
        limit.name() + " " + who);
  }

  /** A full bucket is the same as none. */
  void forgetUnused() {
    database.change("delete from askwire_app.allowance where full_at < now()");
  }
}
