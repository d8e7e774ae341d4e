package io.askwire.system.harness;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A RabbitMQ node of the tests' own, with its own port mapper, cookie and data. */
public final class RabbitMq {
  /** The name of the exchange, and of the stream bound to it. */
  public static final String EVENTS = "askwire.events";

  /** The most bytes that the node takes in a message. */
  public static final int SIZE_LIMIT = 3_000_000;

  private static RabbitMq shared;

  // Debian's script on the PATH switches to the system's rabbitmq user; this one does not.
  private final Path program = Machine.program("rabbitmq-server", "/usr/lib/rabbitmq/bin");
  private final int port = Machine.freePort();
  private final int streamPort = Machine.freePort();
  private final Map<String, String> environment;
  private Program node;

  private RabbitMq() throws IOException {
    Path home = Machine.folder("rabbitmq");
    String mapperPort = Integer.toString(Machine.freePort());
    // Left to itself, Erlang would start a port mapper that outlives the tests.
    Program.start(Machine.program("epmd"), Map.of(), "-address", "127.0.0.1", "-port", mapperPort);
    Path configuration =
        Files.writeString(
            home.resolve("rabbitmq.conf"),
            """
            listeners.tcp.1 = 127.0.0.1:%d
            stream.listeners.tcp.1 = 127.0.0.1:%d
            max_message_size = %d
            log.console.level = warning
            """
                .formatted(port, streamPort, SIZE_LIMIT));
    Files.writeString(home.resolve("plugins"), "[rabbitmq_stream].");
    environment =
        Map.of(
            "HOME", home.toString(),
            "ERL_EPMD_PORT", mapperPort,
            "RABBITMQ_NODENAME", "askwire@localhost",
            "RABBITMQ_DIST_PORT", Integer.toString(Machine.freePort()),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-kernel inet_dist_use_interface {127,0,0,1}",
            "RABBITMQ_CONF_ENV_FILE", home.resolve("none").toString(),
            "RABBITMQ_CONFIG_FILE", configuration.toString(),
            "RABBITMQ_ENABLED_PLUGINS_FILE", home.resolve("plugins").toString(),
            "RABBITMQ_MNESIA_BASE", home.resolve("data").toString(),
            "RABBITMQ_LOG_BASE", home.toString());
  }

  /** The one node, without Askwire's exchange and stream. Skips the test if it is not installed. */
  public static synchronized RabbitMq emptied() throws Exception {
    if (shared == null) {
      shared = new RabbitMq();
    }
    shared.start();
    try (Connection connection = shared.connect()) {
      Channel channel = connection.createChannel();
      channel.queueDelete(EVENTS);
      channel.exchangeDelete(EVENTS);
    }
    return shared;
  }

  public String url() {
    return "amqp://guest:guest@127.0.0.1:" + port;
  }

  public String streamUrl() {
    return "rabbitmq-stream://guest:guest@127.0.0.1:" + streamPort;
  }

  /** Starts the node unless it runs. */
  public void start() {
    if (node == null || !node.isAlive()) {
      node = Program.start(program, environment);
      node.awaitThat(
          "RabbitMQ takes connections",
          () -> {
            try (Connection connection = connect()) {
              return connection.isOpen();
            }
          });
    }
  }

  public void stop() {
    node.stop();
  }

  public Connection connect() throws Exception {
    var factory = new ConnectionFactory();
    factory.setHost("127.0.0.1");
    factory.setPort(port);
    factory.setAutomaticRecoveryEnabled(false);
    return factory.newConnection();
  }

  /** All that the stream holds. */
  public List<Event> events() throws Exception {
    return new EventReader(this).readOn();
  }
}
