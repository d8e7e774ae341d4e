package io.askwire.system.routes;

import static io.askwire.system.harness.Patience.await;

import io.askwire.system.harness.Database;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Handle;

/** Asks 200 questions a second, by the authors of {@link Database#users}, until it is closed. */
final class SteadyLoad implements AutoCloseable {
  private static final int AT_ONCE = 5;
  private static final int MOST = 20_000;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Handle connection;
  private int asked;

  SteadyLoad(Database database) {
    connection = database.open();
    var unused = timer.scheduleAtFixedRate(this::ask, 0, 25, TimeUnit.MILLISECONDS);
  }

  synchronized int asked() {
    return asked;
  }

  @Override
  public void close() {
    timer.shutdown();
    await("the load has ended").until(timer::isTerminated);
    connection.close();
  }

  private synchronized void ask() {
    if (asked < MOST) {
      asked +=
          connection.execute(
              "insert into question (email, text) select 'user' || n || '@example.com', 'Question ' || n from generate_series(?, ?) n",
              asked + 1,
              asked + AT_ONCE);
    }
  }
}
