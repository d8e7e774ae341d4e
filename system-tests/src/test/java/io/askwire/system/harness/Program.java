package io.askwire.system.harness;

import static io.askwire.system.harness.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A child process that sees only the settings given to it, and logs to a file. */
public final class Program implements AutoCloseable {
  static final List<Program> STARTED = new CopyOnWriteArrayList<>();
  private static final Set<String> INHERITED = Set.of("PATH", "HOME", "JAVA_HOME");

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> STARTED.forEach(Program::close)));
  }

  private final Process process;
  private final Path log;

  private Program(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /** Starts {@code ./askwire} with these arguments. */
  public static Program askwire(Map<String, String> settings, String... arguments) {
    return start(Machine.PROJECT.resolve("askwire"), settings, arguments);
  }

  public static Program start(Path program, Map<String, String> settings, String... arguments) {
    Path log = Machine.folder(program.getFileName().toString()).resolve("output.log");
    var builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList())
            .directory(Machine.PROJECT.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().retainAll(INHERITED);
    builder.environment().putAll(settings);
    Jit.choose(builder.environment());
    try {
      var started = new Program(builder.start(), log);
      STARTED.add(started);
      return started;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Program awaitReady(int port) {
    var http = new Http(port);
    return awaitThat("it is ready", () -> http.get("/q/health/ready").status() == 200);
  }

  public Program awaitLog(String text) {
    return awaitThat("it logs '" + text + "'", () -> log().contains(text));
  }

  /** Fails at once, with the log, if the program ends first. */
  public Program awaitThat(String what, Callable<Boolean> condition) {
    await(what + "; see " + log).ignoreExceptions().until(() -> !isAlive() || condition.call());
    if (!isAlive()) {
      throw new AssertionError("Ended while waiting until " + what + "\n" + logTail());
    }
    return this;
  }

  /** Returns the exit status. */
  public int awaitExit() {
    await("it ends; see " + log).until(() -> !isAlive());
    return process.exitValue();
  }

  /** Waits for a command to end well, and returns its output. */
  public String awaitSuccess() {
    assertThat(awaitExit()).as(log()).isZero();
    return log();
  }

  /** Sends SIGTERM and returns the exit status. */
  public int stop() {
    process.destroy();
    return awaitExit();
  }

  /** Sends SIGKILL to this process alone, as {@code kill -9} does. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Sends SIGSTOP: the process keeps its connections and does nothing. */
  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  private void signal(String name) {
    String kill = "kill -s " + name + " " + process.pid();
    if (start(Path.of("/bin/sh"), Map.of(), "-c", kill).awaitExit() != 0) {
      throw new AssertionError("Failed: " + kill);
    }
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Needs Linux. */
  public long peakResidentMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }

  /** Standard output and standard error so far. */
  public String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String logTail() {
    List<String> lines = log().lines().toList();
    return "--- %s\n%s"
        .formatted(
            log, String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size())));
  }

  /** Kills the process and its children. */
  @Override
  public void close() {
    if (isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      kill();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
