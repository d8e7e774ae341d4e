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
import java.util.Iterator;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Kept connections, opened as senders need them. When the server refuses one while it serves
 * others, that is its limit and no outage: senders share the connections that it allows.
 */
final class SmtpPool implements AutoCloseable {
  /**
   * A firewall may drop a connection that idles longer, in silence, and a mail would wait on it.
   * One that has only been refused for as long may be at fault itself.
   */
  private static final Duration LONGEST_UNUSED = Duration.ofSeconds(30);

  /** Then the mail goes back in line, where a deletion, a mute or a pause can reach it. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

  private final SmtpServer server;
  private final Clock clock;
  private final ScheduledThreadPoolExecutor writeTimeouts =
      new ScheduledThreadPoolExecutor(1, new ThreadFactoryBuilder().setDaemon(true).build());
  private final Deque<Loan> idle = new ArrayDeque<>();
  private final ConnectionLimit limit;
  private int open;
  private int opening;

  /** Even a lone connection has been refused, so the limit tells of an outage. */
  private boolean refusedAlone;

  /**
   * A borrowed connection; one that was kept may have been closed by the server meanwhile.
   *
   * @param lastUseful when it was opened, or last delivered a mail
   */
  record Loan(SmtpConnection connection, boolean kept, Instant lastUseful) {}

  SmtpPool(SmtpServer server, Clock clock) {
    this.server = server;
    this.clock = clock;
    limit = new ConnectionLimit(clock);
    writeTimeouts.setRemoveOnCancelPolicy(true);
    // The timer's thread is woken for each task that is first in line, so this one always is.
    var unused = writeTimeouts.scheduleAtFixedRate(() -> {}, 5, 5, SECONDS);
  }

  Loan borrow() throws InterruptedException {
    while (true) {
      Loan kept = takeIdleOrReserve();
      if (kept != null) {
        return kept;
      }
      try {
        SmtpConnection fresh = SmtpConnection.open(server, writeTimeouts);
        opened();
        return new Loan(fresh, false, clock.instant());
      } catch (MessagingException | RuntimeException e) {
        if (!settleForFewer()) {
          throw new Undelivered(new Outcome.ChannelDown(server + ": " + Text.cause(e)));
        }
      }
    }
  }

  synchronized void giveBackAfterDelivery(Loan loan) {
    if (refusedAlone) {
      refusedAlone = false;
      limit.forget();
    }
    giveBack(new Loan(loan.connection(), true, clock.instant()));
  }

  synchronized void giveBack(Loan loan) {
    idle.push(new Loan(loan.connection(), true, loan.lastUseful()));
    notifyAll();
  }

  /** Closes the connection and does without it. False, and does nothing, if it is the only one. */
  boolean shrinkBy(SmtpConnection connection) {
    synchronized (this) {
      refusedAlone = open == 1;
      if (refusedAlone) {
        return false;
      }
      open--;
      limit.set(open + opening);
    }
    connection.discard();
    return true;
  }

  /** For a connection that has broken, as all do in an outage. */
  void discard(SmtpConnection connection) {
    connection.discard();
    synchronized (this) {
      open--;
      if (!refusedAlone) {
        limit.forget();
      }
      notifyAll();
    }
  }

  /** Closes the idle connections; the pool can still be used. */
  @Override
  public synchronized void close() {
    while (!idle.isEmpty()) {
      discard(idle.pop().connection());
    }
  }

  /** Null means that the caller is to open a connection. */
  private synchronized @Nullable Loan takeIdleOrReserve() throws InterruptedException {
    closeUnused();
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (idle.isEmpty() && !limit.allowsMoreThan(open + opening)) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new Undelivered(new Outcome.Busy());
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    if (idle.isEmpty()) {
      opening++;
    }
    return idle.poll();
  }

  private void closeUnused() {
    Instant longAgo = clock.instant().minus(LONGEST_UNUSED);
    for (Iterator<Loan> each = idle.iterator(); each.hasNext(); ) {
      Loan loan = each.next();
      if (loan.lastUseful().isBefore(longAgo)) {
        each.remove();
        loan.connection().discard();
        open--;
      }
    }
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
      limit.set(open + opening);
    } else {
      limit.forget(); // Else those who wait would each time out in turn.
      notifyAll();
    }
    return open > 0;
  }
}
