package io.askwire.app.dump;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;

/**
 * Spreads batches over several connections, because indexing a post's words takes most of the time.
 * A thread's posts share a lane, so an answer finds its question.
 */
final class Lanes implements AutoCloseable {
  private static final int COUNT = 3;
  private static final int BATCHES_IN_FLIGHT = 4;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Lane> lanes = new ArrayList<>();
  private final List<CompletableFuture<?>> tails = new ArrayList<>();
  private final Deque<CompletableFuture<?>> inFlight = new ArrayDeque<>();

  Lanes(DataSource database, int site, Tally tally) throws SQLException {
    for (int i = 0; i < COUNT; i++) {
      lanes.add(new Lane(Batches.connect(database), site, tally));
      tails.add(CompletableFuture.completedFuture(true));
    }
  }

  /** Waits when the lanes are behind, which keeps memory flat. */
  void write(List<NewPost> batch) {
    for (int i = 0; i < COUNT; i++) {
      Lane lane = lanes.get(i);
      List<NewPost> share = shareOf(i, batch);
      tails.set(i, tails.get(i).thenRunAsync(() -> write(lane, share), threads));
    }
    inFlight.add(allWritten());
    if (inFlight.size() >= BATCHES_IN_FLIGHT) {
      inFlight.remove().join();
    }
  }

  private static List<NewPost> shareOf(int lane, List<NewPost> batch) {
    return batch.stream()
        .filter(each -> Math.floorMod(each.post().threadId(), COUNT) == lane)
        .toList();
  }

  private static void write(Lane lane, List<NewPost> share) {
    try {
      lane.write(share);
    } catch (SQLException failed) {
      throw new CompletionException(failed);
    }
  }

  private CompletableFuture<?> allWritten() {
    return CompletableFuture.allOf(tails.toArray(CompletableFuture<?>[]::new));
  }

  /** Finishes what was handed over, and throws if any of it failed. */
  @Override
  public void close() throws SQLException {
    try {
      allWritten().join();
    } finally {
      threads.shutdown();
      for (Lane lane : lanes) {
        lane.session().close();
      }
    }
  }
}
