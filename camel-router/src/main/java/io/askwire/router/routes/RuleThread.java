package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.askwire.router.support.Threads;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules on another thread while the caller waits, so that one which does not end can be left
 * behind. A change's rules share one hand-over, which costs more than most rules do.
 */
final class RuleThread {
  private static final Executor THREADS = Threads.named("rules");

  private RuleThread() {}

  static List<Verdict> run(List<RuleRun> runs) {
    if (runs.isEmpty()) {
      return List.of();
    }
    var done = new CompletableFuture<@Nullable Void>();
    continueWith(runs.iterator(), done);
    try {
      done.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
      throw e;
    }
    return runs.stream().map(RuleRun::verdict).toList();
  }

  private static void continueWith(Iterator<RuleRun> rest, CompletableFuture<@Nullable Void> done) {
    THREADS.execute(
        () -> {
          try {
            while (rest.hasNext()) {
              if (!rest.next().run(() -> continueWith(rest, done))) {
                return;
              }
            }
            done.complete(null);
          } catch (Throwable e) {
            done.completeExceptionally(e);
          }
        });
  }
}
