package io.askwire.router.relay.sink;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The relay's producer properties, with the user's over them. */
final class KafkaSettings {
  private static final Logger log = LoggerFactory.getLogger(KafkaSettings.class);
  private static final byte[] API_VERSIONS_REQUEST =
      HexFormat.of().parseHex("0000000a0012000000000000ffff");
  private static final int TLS_ALERT = 0x15;
  private static final int PROBE_MILLIS = 1000;

  private final Map<String, Object> properties = new HashMap<>();
  private final List<HostAndPort> brokers;
  private final String protocol;

  KafkaSettings(SinkAddress address) {
    brokers = brokersIn(address.text());
    properties.put("bootstrap.servers", brokers());
    properties.put("client.id", "askwire-relay");
    properties.put("batch.size", 1 << 18);
    properties.put("linger.ms", 2);
    properties.put("max.block.ms", 5000);
    properties.put("delivery.timeout.ms", Integer.MAX_VALUE);
    properties.put("enable.idempotence", true);
    // A second request could overtake a refused one: a broker that does not know the producer yet
    // takes any sequence number.
    properties.put("max.in.flight.requests.per.connection", 1);
    properties.putAll(address.options());
    // Settings copied from Debezium Server name StringSerializer, which writes the same bytes.
    properties.put("key.serializer", ByteArraySerializer.class);
    properties.put("value.serializer", ByteArraySerializer.class);

    ProducerConfig checked = checked();
    protocol = checked.getString("security.protocol").toUpperCase(Locale.ROOT);
    if (!checked.getBoolean("enable.idempotence")) {
      throw new StartupFault(
          "enable.idempotence must stay true: order and the checkpoint rest on it");
    }
    if (checked.getString("transactional.id") != null) {
      throw new StartupFault("the relay uses no Kafka transactions; leave transactional.id out");
    }
    if (properties.containsKey("sasl.jaas.config") && !protocol.startsWith("SASL")) {
      throw new StartupFault("sasl.jaas.config needs --sink-property security.protocol=SASL_SSL");
    }
    // Not refused, since a plug-in such as an interceptor has properties of its own.
    address.options().keySet().stream()
        .filter(name -> !ProducerConfig.configNames().contains(name))
        .forEach(name -> log.warn("Kafka's producer has no property {}", name));
  }

  Map<String, Object> properties() {
    return properties;
  }

  String brokers() {
    return brokers.stream().map(HostAndPort::toString).collect(Collectors.joining(","));
  }

  /** Kafka's client reads a TLS alert as the length of a reply, 350 MB, and runs out of heap. */
  void refusePlainTextToTls() throws IOException {
    if (!protocol.endsWith("SSL") && brokers.stream().anyMatch(KafkaSettings::answersInTls)) {
      throw new IOException(
          "Kafka at " + brokers() + " speaks TLS; set security.protocol to SSL or SASL_SSL");
    }
  }

  private static boolean answersInTls(HostAndPort broker) {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(broker.getHost(), broker.getPort()), PROBE_MILLIS);
      socket.setSoTimeout(PROBE_MILLIS);
      socket.getOutputStream().write(API_VERSIONS_REQUEST);
      return socket.getInputStream().read() == TLS_ALERT;
    } catch (IOException unreachable) {
      return false;
    }
  }

  private ProducerConfig checked() {
    try {
      // With idempotence on, this refuses acks other than all.
      return new ProducerConfig(properties);
    } catch (ConfigException e) {
      throw new StartupFault(Text.cause(e));
    }
  }

  private static List<HostAndPort> brokersIn(String url) {
    if (url.contains("@")) {
      throw new StartupFault(
          "give Kafka's login as --sink-property sasl.jaas.config=…, not in the URL");
    }
    var malformed = new StartupFault("--to must be like kafka://host:9092,host2:9092");
    if (!url.matches("kafka://[^/,:][^/]*/?")) {
      throw malformed;
    }
    try {
      return Splitter.on(',')
          .trimResults()
          .omitEmptyStrings()
          .splitToStream(url.replaceAll("^kafka://|/$", ""))
          .map(broker -> HostAndPort.fromString(broker).withDefaultPort(9092))
          .toList();
    } catch (IllegalArgumentException e) {
      throw malformed;
    }
  }
}
