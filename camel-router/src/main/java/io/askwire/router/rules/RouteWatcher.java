package io.askwire.router.rules;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.askwire.router.routes.RouteFault;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.routes.RuleSetLoader;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts edits of the routes folder into force. It compares contents, since change events do not
 * cross container mounts or follow the links that Kubernetes swaps.
 */
public final class RouteWatcher implements AutoCloseable {

  private static final Duration LOOK_EVERY = Duration.ofMillis(250);

  /** An edit counts once the folder has stayed the same this long: a file may be half written. */
  private static final Duration QUIET = Duration.ofMillis(750);

  private final Path folder;
  private final RuleSetLoader loader;
  private final RuleBook book;
  private final String runningCapture;
  private final StopSignal stop = new StopSignal();
  private final Thread thread = new Thread(this::run, "watch-routes");
  private RouteFiles inForce;
  private Sighting judged;

  /** The folder's contents, or why they cannot be read. */
  private record Sighting(@Nullable RouteFiles files, String fault) {}

  public RouteWatcher(Path folder, RouteFiles running, RuleSetLoader loader, RuleBook book) {
    this.folder = folder;
    this.loader = loader;
    this.book = book;
    runningCapture = running.text(RouteFiles.CAPTURE);
    inForce = running;
    judged = new Sighting(running, "");
  }

  public void start() {
    thread.start();
  }

  @Override
  public void close() {
    stop.raise();
    Uninterruptibles.joinUninterruptibly(thread);
  }

  private void run() {
    while (stop.pause(LOOK_EVERY)) {
      Sighting sighting = look();
      if (!sighting.equals(judged)) {
        judge(sighting);
      }
    }
  }

  /** The new rules are built while the folder is given its time to be quiet. */
  private void judge(Sighting sighting) {
    Stopwatch sinceSeen = Stopwatch.createStarted();
    RouteFiles files = sighting.files();
    RuleSet next = null;
    String fault = sighting.fault();
    try {
      next = files == null ? null : loader.load(files);
    } catch (RuntimeException | Error e) {
      fault = Text.cause(e);
    }
    if (!stop.pause(QUIET.minus(sinceSeen.elapsed())) || !look().equals(sighting)) {
      Optional.ofNullable(next).ifPresent(RuleSet::close);
      return;
    }
    judged = sighting;
    if (files == null || next == null) {
      book.reject(fault);
      return;
    }
    if (files.hasSameRulesAs(inForce)) {
      next.close();
    } else {
      inForce = files;
      book.replace(next);
    }
    book.accept(!files.text(RouteFiles.CAPTURE).equals(runningCapture));
  }

  private Sighting look() {
    try {
      return new Sighting(RouteFiles.read(folder), "");
    } catch (RouteFault e) {
      return new Sighting(null, Text.cause(e));
    }
  }
}
