package io.askwire.router.rules;

import io.askwire.router.outbox.Channel;
import io.askwire.router.routes.RuleSet;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rules in force. A batch borrows them whole, so a swap falls between two batches. */
public final class RuleBook implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(RuleBook.class);

  /**
   * What is in force, and since when.
   *
   * @param rejection why the files on disk are not what is in force; null if they are
   */
  public record Edition(RuleSet rules, int number, Instant since, @Nullable String rejection) {}

  /** Whoever sends through the channels of the edition in force. */
  public interface Sender {
    void switchTo(List<Channel> channels, Runnable whenOldAreIdle);
  }

  /** Keeps the rules from being swapped until it is closed, on the thread that took it. */
  record Loan(RuleSet rules, Lock lock) implements AutoCloseable {
    @Override
    public void close() {
      lock.unlock();
    }
  }

  private final ReadWriteLock lock = new ReentrantReadWriteLock(true);
  private final Sender sender;
  private final Clock clock;
  private volatile Edition edition;

  public RuleBook(RuleSet first, Sender sender, Clock clock) {
    this.sender = sender;
    this.clock = clock;
    edition = new Edition(first, 1, clock.instant(), null);
  }

  public Edition edition() {
    return edition;
  }

  public void startDelivering() {
    sender.switchTo(edition.rules().channels(), () -> {});
  }

  Loan borrow() {
    lock.readLock().lock();
    return new Loan(edition.rules(), lock.readLock());
  }

  void replace(RuleSet next) {
    Edition old = edition;
    lock.writeLock().lock();
    try {
      edition = new Edition(next, old.number() + 1, clock.instant(), null);
      sender.switchTo(next.channels(), old.rules()::close);
    } finally {
      lock.writeLock().unlock();
    }
    log.info(
        "The edited routes are live: {} rules, {} channels",
        next.rules().size(),
        next.channels().size());
  }

  void reject(String fault) {
    edition = new Edition(edition.rules(), edition.number(), edition.since(), fault);
    log.error("The edited routes are refused, and the old ones keep running: {}", fault);
  }

  @Override
  public void close() {
    edition.rules().close();
  }
}
