package io.askwire.router.channel.mail;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Text;
import jakarta.mail.MessagingException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Kept connections, opened as senders need them. When the server refuses one more while it serves
 * others, that is its limit and no outage: senders share the connections that it allows.
 */
final class SmtpPool implements AutoCloseable {
  private static final Duration LIMIT_LASTS = Duration.ofMinutes(1);

  /**
   * A firewall may drop a connection that idles longer, in silence, and a mail would wait on it.
   */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(30);

  private final SmtpServer server;
  private final Clock clock;
  private final ScheduledThreadPoolExecutor writeTimeouts =
      new ScheduledThreadPoolExecutor(1, new ThreadFactoryBuilder().setDaemon(true).build());
  private final Deque<Idle> idle = new ArrayDeque<>();
  private int open;
  private int opening;
  private Instant limitedUntil = Instant.EPOCH;

  /** A borrowed connection; one that was kept may have been closed by the server meanwhile. */
  record Loan(SmtpConnection connection, boolean kept) {}

  private record Idle(SmtpConnection connection, Instant since) {}

  SmtpPool(SmtpServer server, Clock clock) {
    this.server = server;
    this.clock = clock;
    writeTimeouts.setRemoveOnCancelPolicy(true);
    // The timer's thread is woken for each task that is first in line, so this one always is.
    var unused = writeTimeouts.scheduleAtFixedRate(() -> {}, 5, 5, SECONDS);
  }

  Loan borrow() throws InterruptedException {
    while (true) {
      SmtpConnection kept = takeIdleOrReserve();
      if (kept != null) {
        return new Loan(kept, true);
      }
      try {
        SmtpConnection fresh = SmtpConnection.open(server, writeTimeouts);
        opened();
        return new Loan(fresh, false);
      } catch (MessagingException | RuntimeException e) {
        if (!settleForFewer()) {
          throw new Undelivered(new Outcome.ChannelDown(server + ": " + Text.cause(e)));
        }
      }
    }
  }

  synchronized void giveBack(SmtpConnection connection) {
    idle.push(new Idle(connection, clock.instant()));
    notifyAll();
  }

  void discard(SmtpConnection connection) {
    connection.discard();
    synchronized (this) {
      open--;
      limitedUntil = Instant.EPOCH;
      notifyAll();
    }
  }

  /** Closes the idle connections; the pool can still be used. */
  @Override
  public void close() {
    closeIdleSince(Instant.MAX);
  }

  private synchronized void closeIdleSince(Instant time) {
    while (!idle.isEmpty() && idle.getLast().since().isBefore(time)) {
      discard(idle.removeLast().connection());
    }
  }

  /** Null means that the caller is to open a connection. */
  private synchronized @Nullable SmtpConnection takeIdleOrReserve() throws InterruptedException {
    closeIdleSince(clock.instant().minus(LONGEST_IDLE));
    while (idle.isEmpty() && open > 0 && clock.instant().isBefore(limitedUntil)) {
      wait();
    }
    if (idle.isEmpty()) {
      opening++;
      return null;
    }
    return idle.pop().connection();
  }

  private synchronized void opened() {
    opening--;
    open++;
    notifyAll();
  }

  /**
   * After a refused connection: true if others are open, once those under way have had their
   * answer.
   */
  private synchronized boolean settleForFewer() throws InterruptedException {
    opening--;
    notifyAll();
    while (open == 0 && opening > 0) {
      wait();
    }
    if (open > 0) {
      limitedUntil = clock.instant().plus(LIMIT_LASTS);
    }
    return open > 0;
  }
}
