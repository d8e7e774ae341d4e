package io.askwire.system.harness;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A broker from Kafka's own jars, with a plain port and one for SASL_SSL with PLAIN. */
public final class Kafka {
  /** A login in the form that Azure Event Hubs uses. */
  public static final String USER = "$ConnectionString";

  public static final String PASSWORD = "Endpoint=sb://example/;SharedAccessKey=c2VzYW1l+/==";

  private static final String CONFIGURATION =
      """
      process.roles=broker,controller
      node.id=1
      log.dirs=%1$s/data
      listeners=PLAINTEXT://127.0.0.1:%2$d,SASL_SSL://127.0.0.1:%3$d,CONTROLLER://127.0.0.1:%4$d
      listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%4$d
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      group.initial.rebalance.delay.ms=0
      log.cleaner.dedupe.buffer.size=2097152
      broker.heartbeat.interval.ms=200
      broker.session.timeout.ms=3000
      ssl.keystore.location=%1$s/server.p12
      ssl.keystore.password=changeit
      sasl.enabled.mechanisms=PLAIN
      listener.name.sasl_ssl.plain.sasl.jaas.config=\
      org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
      """;

  private static Kafka shared;

  public final Certificate certificate = Certificate.issuedTo("ip:127.0.0.1");
  public final int securePort = Machine.freePort();
  private final int port = Machine.freePort();
  private final Path home = Machine.folder("kafka");
  private Program broker;
  private Admin admin;

  private Kafka() throws IOException, GeneralSecurityException {
    try (var out = Files.newOutputStream(home.resolve("server.p12"))) {
      certificate.store().store(out, "changeit".toCharArray());
    }
    Files.writeString(
        home.resolve("server.properties"),
        CONFIGURATION.formatted(home, port, securePort, Machine.freePort(), USER, PASSWORD));
    // All that a broker needs of kafka-storage.sh, without starting a JVM for it.
    Files.writeString(
        Files.createDirectory(home.resolve("data")).resolve("meta.properties"),
        "version=1\nnode.id=1\ncluster.id=" + Uuid.randomUuid());
  }

  /** The one broker, running. */
  public static synchronized Kafka shared() throws IOException, GeneralSecurityException {
    if (shared == null) {
      shared = new Kafka();
    }
    shared.start();
    return shared;
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  public Admin admin() {
    return admin;
  }

  /** Starts the broker unless it runs. */
  public void start() {
    if (broker == null || !broker.isAlive()) {
      broker =
          Program.start(
              Path.of(System.getProperty("java.home"), "bin", "java"),
              Map.of("CLASSPATH", System.getProperty("java.class.path")),
              "-Xmx512m",
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=" + Jit.highestTier(),
              "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
              "kafka.Kafka",
              home.resolve("server.properties").toString());
      admin = Admin.create(Map.of("bootstrap.servers", address(), "reconnect.backoff.max.ms", 100));
      broker.awaitThat(
          "Kafka serves", () -> !admin.describeCluster().nodes().get(1, SECONDS).isEmpty());
    }
  }

  public void stop() {
    admin.close();
    broker.stop();
  }

  public void createTopic(String name, int partitions, Map<String, String> settings)
      throws Exception {
    var topic = new NewTopic(name, partitions, (short) 1).configs(settings);
    admin.createTopics(List.of(topic)).all().get();
  }

  /** All that the topic holds, in order within each partition; nothing if it is missing. */
  public List<ConsumerRecord<String, String>> records(String topic) {
    Map<String, Object> settings = Map.of("bootstrap.servers", address(), "fetch.max.wait.ms", 10);
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList();
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      partitions.forEach(partition -> consumer.seek(partition, 0));
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }
}
