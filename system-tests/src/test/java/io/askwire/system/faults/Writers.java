package io.askwire.system.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** People and programs that write side by side, and carry on whatever fails, until closed. */
final class Writers implements AutoCloseable {
  /** A lost connection, a server that is stopping or starting, and a deadlock. */
  private static final Pattern PASSING_STATE = Pattern.compile("08...|57P..|40P01");

  private final CountDownLatch closed = new CountDownLatch(1);
  private final List<Future<?>> running = new ArrayList<>();

  /** One spell of writing, which may {@link #rest} to keep its pace. */
  private interface Spell {
    void write() throws Exception;
  }

  Writers(Installation askwire, Dice dice) {
    Jdbi database = askwire.database();
    for (int clients = 0; clients < 4; clients++) {
      var client = new RestWriter(askwire.app(), dice.split());
      keepOn(
          () -> {
            client.write();
            rest(40);
          });
    }
    for (int twice = 0; twice < 2; twice++) {
      var quick = new SqlWriter(dice.split());
      keepOn(connected(database, "SQL", handle -> quick.transact(handle, 4, () -> rest(15))));
      var slow = new SqlWriter(dice.split());
      keepOn(
          connected(
              database, "long transactions", handle -> slow.transact(handle, 40, () -> rest(100))));
    }
    var copy = new CopyWriter(dice.split());
    keepOn(connected(database, "COPY", handle -> rest(8L * copy.transact(handle))));
  }

  /** Returns once every transaction has ended. Throws what no fault explains. */
  @Override
  public void close() throws InterruptedException, ExecutionException {
    closed.countDown();
    for (Future<?> writer : running) {
      writer.get();
    }
  }

  private interface Transaction {
    void run(Handle handle) throws Exception;
  }

  private Spell connected(Jdbi database, String writer, Transaction transaction) {
    return () -> {
      try (Handle handle = database.open()) {
        handle.execute("set history.writer = '" + writer + "'");
        while (isOpen()) {
          transaction.run(handle);
        }
      }
    };
  }

  private void keepOn(Spell spell) {
    var writer =
        new FutureTask<>(
            () -> {
              while (isOpen()) {
                try {
                  spell.write();
                } catch (JdbiException | SQLException | UncheckedIOException e) {
                  if (!willPass(e)) {
                    throw e;
                  }
                  rest(100);
                }
              }
              return null;
            });
    running.add(writer);
    new Thread(writer, "writer").start();
  }

  private static boolean willPass(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(
            cause ->
                cause instanceof IOException
                    || (cause instanceof SQLException sql
                        && PASSING_STATE.matcher("" + sql.getSQLState()).matches()));
  }

  private boolean isOpen() {
    return closed.getCount() > 0;
  }

  private void rest(long millis) {
    try {
      var unused = closed.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
