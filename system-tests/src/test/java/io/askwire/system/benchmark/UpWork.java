package io.askwire.system.benchmark;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** From the start of {@code ./askwire up} until it says that it is ready. */
record UpWork(Report report) {
  void measure() throws Exception {
    Path data = Machine.folder("up").resolve("data");
    report.add(
        Row.cost("`./askwire up` to ready, s", Target.atMost(10)),
        Side.ASKWIRE,
        Figure.measure(1, once -> secondsToReady(data)));
    report.add(
        Row.cost("`./askwire up` to ready, on a new folder, s", Target.atMost(10)),
        Side.ASKWIRE,
        Figure.of(secondsToReady(data.resolveSibling("new"))));
  }

  private static double secondsToReady(Path data) {
    Map<String, String> settings = new HashMap<>(Options.ASKWIRE);
    for (String port : List.of("HTTP", "ROUTER", "INBOX")) {
      settings.put("ASKWIRE_" + port + "_PORT", "" + Machine.freePort());
    }
    var watch = new Stopwatch();
    Program up = Program.askwire(settings, "up", "--data", data.toString());
    try {
      up.awaitLog("Askwire is ready");
      return watch.seconds();
    } finally {
      // A kill would leave PostgreSQL running.
      up.stop();
    }
  }
}
