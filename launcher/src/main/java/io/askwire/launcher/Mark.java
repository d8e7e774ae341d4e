package io.askwire.launcher;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Stands on the command line of every process started for one data folder. After a kill -9 it is
 * how the next {@code up} knows its own: a recorded process id may be someone else's by then.
 */
record Mark(UUID folder) {

  String postgresSetting() {
    return "askwire.folder=" + folder;
  }

  String jvmFlag() {
    return "-D" + postgresSetting();
  }

  /** Stops the marked JVMs. Only the holder of the folder's lock may call this. */
  void stopLeftovers(Duration patience) {
    var leftovers = ProcessHandle.allProcesses().filter(this::isOn).toList();
    if (leftovers.isEmpty()) {
      return;
    }
    System.out.println("Stopping what an earlier run left behind");
    leftovers.forEach(ProcessHandle::destroy);
    awaitEnd(leftovers, patience);
    leftovers.stream().filter(this::isOn).forEach(ProcessHandle::destroyForcibly);
    awaitEnd(leftovers, patience);
  }

  // Not onExit(): an orphan that nobody reaps counts as alive for ever, but loses its arguments.
  private void awaitEnd(List<ProcessHandle> processes, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (processes.stream().anyMatch(this::isOn) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  private boolean isOn(ProcessHandle process) {
    return process.info().arguments().map(List::of).orElse(List.of()).contains(jvmFlag());
  }
}
