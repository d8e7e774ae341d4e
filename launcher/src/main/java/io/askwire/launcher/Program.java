package io.askwire.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One run of a child process, whose output is shown under its name. */
final class Program implements AutoCloseable {
  /** The router may need 40 seconds to stop when a mail server hangs. */
  static final Duration TIME_TO_STOP = Duration.ofSeconds(45);

  private static final String COMPLAINT = "askwire: ";

  private final String name;
  private final URI health;
  private final Process process;
  private final CompletableFuture<Optional<String>> complaint;

  Program(String name, ProcessBuilder command, URI health) throws IOException {
    this.name = name;
    this.health = health;
    process = command.redirectErrorStream(true).start();
    complaint =
        CompletableFuture.supplyAsync(this::showOutput, task -> new Thread(task, name).start());
  }

  boolean isAlive() {
    return process.isAlive();
  }

  boolean isReady() {
    try {
      var request = (HttpURLConnection) health.toURL().openConnection(Proxy.NO_PROXY);
      request.setConnectTimeout(1000);
      request.setReadTimeout(2000);
      try {
        return request.getResponseCode() == 200;
      } finally {
        request.disconnect();
      }
    } catch (IOException notListening) {
      return false;
    }
  }

  /** Lets a program go on that waits for a line of input before it serves. */
  void release() {
    endInput("\n");
  }

  /** Why it ended: in its own words, if it had any. */
  String epitaph() {
    return complaint.join().orElse(name + " ended with status " + process.exitValue());
  }

  @Override
  public void close() {
    endInput("");
    // Process.destroy() would also close the output, and lose the program's last words.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, TIME_TO_STOP.toMillis(), MILLISECONDS).join();
    if (process.isAlive()) {
      System.out.println("Killing " + name + ", which did not stop when asked");
      process.destroyForcibly().onExit().join();
    }
    complaint.join();
  }

  private void endInput(String lastText) {
    try (var input = process.getOutputStream()) {
      input.write(lastText.getBytes(UTF_8));
    } catch (IOException ignored) {
      // It has ended, or was released before.
    }
  }

  private Optional<String> showOutput() {
    var found = Optional.<String>empty();
    try (var output = process.inputReader(UTF_8)) {
      for (var line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(COMPLAINT)) {
          found = Optional.of(line.substring(COMPLAINT.length()));
        } else {
          System.out.println("%-6s | %s".formatted(name, line));
        }
      }
    } catch (IOException ignored) {
      // Killing a process closes its output.
    }
    return found;
  }
}
