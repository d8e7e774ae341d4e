package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A RabbitMQ node of the tests' own, with its own port mapper, cookie and data. */
public final class RabbitMq {
  /** The name of the exchange, and of the stream bound to it. */
  public static final String EVENTS = "askwire.events";

  /** The most bytes that the node takes in a message. */
  public static final int SIZE_LIMIT = 3_000_000;

  private static final String END_MARK = "end-mark";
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

  /** All that the stream holds. A stream has no end, so this appends a mark and reads up to it. */
  public List<Event> events() throws Exception {
    String mark = UUID.randomUUID().toString();
    var events = new ArrayList<Event>();
    var upToMark = new CompletableFuture<List<Event>>();
    try (Connection connection = connect()) {
      Channel channel = connection.createChannel();
      var properties = new AMQP.BasicProperties.Builder().type(END_MARK).messageId(mark).build();
      channel.basicPublish("", EVENTS, properties, new byte[0]);
      channel.basicQos(1000);
      channel.basicConsume(
          EVENTS,
          false,
          Map.of("x-stream-offset", "first"),
          (consumer, delivery) -> {
            if (mark.equals(delivery.getProperties().getMessageId())) {
              upToMark.complete(List.copyOf(events));
              return;
            }
            if (!END_MARK.equals(delivery.getProperties().getType())) {
              events.add(event(delivery));
            }
            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          },
          consumer -> {});
      return upToMark.get(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }
  }

  private static Event event(Delivery delivery) {
    return new Event(
        delivery.getEnvelope().getRoutingKey(),
        delivery.getProperties(),
        Json.parse(new String(delivery.getBody(), UTF_8)));
  }
}
