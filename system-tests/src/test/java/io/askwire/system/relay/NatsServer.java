package io.askwire.system.relay;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A NATS server with JetStream and data of its own. Skips the test if it is not installed. */
public final class NatsServer implements AutoCloseable {
  private final Path program = Machine.program("nats-server", "/usr/sbin");
  private final int port = Machine.freePort();
  private final List<String> arguments = new ArrayList<>();
  private Program server;

  public NatsServer(String... options) {
    arguments.addAll(
        List.of(
            "-js",
            "-a",
            "127.0.0.1",
            "-p",
            Integer.toString(port),
            "-sd",
            Machine.folder("nats").toString()));
    arguments.addAll(List.of(options));
    start();
  }

  int port() {
    return port;
  }

  public String url() {
    return "nats://127.0.0.1:" + port;
  }

  void start() {
    server =
        Program.start(program, Map.of(), arguments.toArray(String[]::new))
            .awaitLog("Server is ready");
  }

  void stop() {
    server.stop();
  }

  @Override
  public void close() {
    server.close();
  }
}
