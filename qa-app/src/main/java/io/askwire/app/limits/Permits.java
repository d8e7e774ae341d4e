package io.askwire.app.limits;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/** Lets each client have a few requests of one kind running, and some more waiting their turn. */
final class Permits {
  private final int mostRunning;
  private final int mostInFlight;
  private final Map<String, Line> lines = new HashMap<>();

  private static final class Line {
    int running;
    final Queue<Runnable> waiting = new ArrayDeque<>();
  }

  Permits(int mostRunning, int mostInFlight) {
    this.mostRunning = mostRunning;
    this.mostInFlight = Math.max(mostInFlight, mostRunning);
  }

  int mostInFlight() {
    return mostInFlight;
  }

  /**
   * Starts the request now or in its turn, and it must then be released. False if it is refused.
   */
  boolean offer(String client, Runnable start) {
    synchronized (this) {
      Line line = lines.computeIfAbsent(client, absent -> new Line());
      if (line.running == mostRunning) {
        return line.running + line.waiting.size() < mostInFlight && line.waiting.add(start);
      }
      line.running++;
    }
    start.run();
    return true;
  }

  void release(String client) {
    Runnable next;
    synchronized (this) {
      Line line = Objects.requireNonNull(lines.get(client));
      next = line.waiting.poll();
      if (next == null && --line.running == 0) {
        lines.remove(client);
      }
    }
    if (next != null) {
      next.run();
    }
  }
}
