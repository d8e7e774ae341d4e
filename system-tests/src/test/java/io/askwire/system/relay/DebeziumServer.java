package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The peer of the comparisons: an unpacked Debezium Server, named by {@code -Ddebezium.home}. */
final class DebeziumServer {
  private DebeziumServer() {}

  /** Captures the schema {@code public} under the prefix {@code shop}. Returns when it streams. */
  static Program start(Database database, Map<String, String> sink) throws IOException {
    String home = System.getProperty("debezium.home");
    String java = System.getProperty("debezium.java", "java");
    assertThat(home).as("-Ddebezium.home, the folder of Debezium Server").isNotNull();
    Path folder = Machine.folder("debezium");
    URI url = URI.create(database.settings().get("ASKWIRE_DB_URL").substring("jdbc:".length()));
    String shared =
        """
        quarkus.http.host=127.0.0.1
        quarkus.http.port=%d
        quarkus.otel.sdk.disabled=true
        debezium.source.connector.class=io.debezium.connector.postgresql.PostgresConnector
        debezium.source.plugin.name=pgoutput
        debezium.source.topic.prefix=shop
        debezium.source.schema.include.list=public
        debezium.source.publication.autocreate.mode=filtered
        debezium.source.tombstones.on.delete=false
        debezium.source.offset.storage.file.filename=%s
        debezium.source.database.hostname=127.0.0.1
        debezium.source.database.port=%d
        debezium.source.database.user=postgres
        debezium.source.database.password=postgres
        debezium.source.database.dbname=%s
        debezium.source.slot.name=%4$s
        """
            .formatted(
                Machine.freePort(), folder.resolve("offsets"), url.getPort(), database.name());
    List<String> arguments = new ArrayList<>();
    shared.lines().forEach(setting -> arguments.add("-D" + setting));
    sink.forEach((name, value) -> arguments.add("-Ddebezium.sink." + name + "=" + value));
    arguments.addAll(
        List.of(
            "-cp", "%1$s/*:%1$s/config/lib:%1$s/lib/*".formatted(home), "io.debezium.server.Main"));
    return Program.start(Path.of(java), Map.of(), arguments.toArray(String[]::new))
        .awaitLog("Processing messages");
  }

  static Map<String, String> toRabbitMq(RabbitMq broker, String exchange) {
    return Map.of(
        "type",
        "rabbitmq",
        "rabbitmq.connection.host",
        "127.0.0.1",
        "rabbitmq.connection.port",
        Integer.toString(URI.create(broker.url()).getPort()),
        "rabbitmq.exchange",
        exchange);
  }

  static Map<String, String> toNats(String url) {
    return Map.of(
        "type", "nats-jetstream",
        "nats-jetstream.url", url,
        "nats-jetstream.create-stream", "true",
        "nats-jetstream.storage", "file",
        "nats-jetstream.subjects", "shop.>");
  }
}
