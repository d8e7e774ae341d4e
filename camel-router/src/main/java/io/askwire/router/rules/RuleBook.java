package io.askwire.router.rules;

import io.askwire.router.outbox.Channel;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.support.Threads;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The rules in force. A batch borrows them whole, so an edit takes over between two batches, and
 * waits for none. An old version is stopped when its last borrower and its last send are done.
 */
public final class RuleBook implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(RuleBook.class);

  /**
   * What is in force, and since when.
   *
   * @param rejection why the files on disk are not what is in force; null if they are
   * @param needsRestart whether {@code capture.yaml} on disk is not the one that runs
   */
  public record Edition(
      RuleSet rules, int number, Instant since, @Nullable String rejection, boolean needsRestart) {}

  /** Whoever sends through the channels of the edition in force. */
  public interface Channels {
    /** Completes when the earlier channels are out of use. */
    CompletableFuture<?> switchTo(List<Channel> next);
  }

  /** Keeps a version running until it is closed. */
  record Loan(RuleSet rules, AtomicInteger borrowers) implements AutoCloseable {
    @Override
    public void close() {
      if (borrowers.decrementAndGet() == 0) {
        STOPPER.execute(rules::close);
      }
    }
  }

  private static final Executor STOPPER = Threads.named("stop-routes");

  private final Channels channels;
  private final Clock clock;
  private volatile Edition edition;

  /** The book's own loan of the edition in force. */
  private Loan current;

  public RuleBook(RuleSet first, Channels channels, Clock clock) {
    this.channels = channels;
    this.clock = clock;
    edition = new Edition(first, 1, clock.instant(), null, false);
    current = new Loan(first, new AtomicInteger(1));
  }

  public Edition edition() {
    return edition;
  }

  public void startDelivering() {
    var unused = channels.switchTo(edition.rules().channels());
  }

  synchronized Loan borrow() {
    current.borrowers().incrementAndGet();
    return current;
  }

  synchronized void replace(RuleSet edited) {
    Loan old = current;
    RuleSet next = edited.withOverrunsOf(old.rules());
    current = new Loan(next, new AtomicInteger(1));
    var unused = channels.switchTo(next.channels()).thenRun(old::close);
    edition =
        new Edition(next, edition.number() + 1, clock.instant(), null, edition.needsRestart());
    log.info(
        "The edited routes are live: {} rules, {} channels",
        next.rules().size(),
        next.channels().size());
  }

  synchronized void accept(boolean needsRestart) {
    edition = new Edition(edition.rules(), edition.number(), edition.since(), null, needsRestart);
    if (needsRestart) {
      log.warn("{} has changed, which needs a restart", RouteFiles.CAPTURE);
    }
  }

  synchronized void reject(String fault) {
    edition =
        new Edition(
            edition.rules(), edition.number(), edition.since(), fault, edition.needsRestart());
    log.error(
        "The edited routes are refused. The old ones keep running, but the router would not start again: {}",
        fault);
  }

  @Override
  public void close() {
    edition.rules().close();
  }
}
