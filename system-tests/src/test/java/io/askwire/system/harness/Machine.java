package io.askwire.system.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The files, ports and installed programs that tests draw on. */
public final class Machine {
  /** The root of the checkout. Maven runs tests in the module's folder. */
  public static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

  private static final Set<Integer> PORTS_GIVEN = ConcurrentHashMap.newKeySet();

  /** Each of the JVMs that run tests side by side has ports of its own. */
  private static final int FIRST_PORT = 10_000 + 11_000 * (Integer.getInteger("fork", 1) - 1);

  private Machine() {}

  /** A new folder under target/, kept after the run for its logs. */
  public static Path folder(String name) {
    try {
      Path runs = Files.createDirectories(Path.of("target", "runs").toAbsolutePath());
      return Files.createTempDirectory(runs, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Below the ephemeral range, so that no client socket takes it while its server is down. */
  public static int freePort() {
    return ThreadLocalRandom.current()
        .ints(1000, FIRST_PORT, FIRST_PORT + 11_000)
        .filter(port -> PORTS_GIVEN.add(port) && isFree(port))
        .findFirst()
        .orElseThrow();
  }

  /** Finds a program in the given folders or on the PATH, or else skips the test. */
  public static Path program(String name, String... folders) {
    return Stream.concat(
            Stream.of(folders), Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort(name + " is not installed"));
  }

  /** A program of the JDK that runs the tests. */
  public static Path jdk(String program) {
    return Path.of(System.getProperty("java.home"), "bin", program);
  }

  public static boolean isFree(int port) {
    try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
