package io.askwire.router.channel.mail;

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

  private final SmtpServer server;
  private final Clock clock;
  private final ScheduledThreadPoolExecutor writeTimeouts =
      new ScheduledThreadPoolExecutor(1, new ThreadFactoryBuilder().setDaemon(true).build());
  private final Deque<SmtpConnection> idle = new ArrayDeque<>();
  private int open;
  private int opening;
  private Instant limitedUntil = Instant.EPOCH;

  /** A borrowed connection; one that was kept may have been closed by the server meanwhile. */
  record Loan(SmtpConnection connection, boolean kept) {}

  SmtpPool(SmtpServer server, Clock clock) {
    this.server = server;
    this.clock = clock;
    writeTimeouts.setRemoveOnCancelPolicy(true);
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
    idle.push(connection);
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

  @Override
  public synchronized void close() {
    idle.forEach(SmtpConnection::discard);
    idle.clear();
  }

  /** Null means that the caller is to open a connection. */
  private synchronized @Nullable SmtpConnection takeIdleOrReserve() throws InterruptedException {
    while (idle.isEmpty() && open > 0 && clock.instant().isBefore(limitedUntil)) {
      wait();
    }
    if (idle.isEmpty()) {
      opening++;
    }
    return idle.poll();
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
    limitedUntil = clock.instant().plus(LIMIT_LASTS);
    return open > 0;
  }
}
