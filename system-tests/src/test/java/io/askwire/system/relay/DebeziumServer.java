package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The relay's peer. Maven unpacks it when {@code -Ddebezium.java} names a JDK for it. */
public final class DebeziumServer {
  private DebeziumServer() {}

  /**
   * Captures the schema {@code public} under the prefix {@code shop}, with these further {@code
   * debezium.*} settings. Returns when it streams.
   */
  public static Program start(Database database, Map<String, String> settings) {
    Path home = Path.of("target", "debezium-server").toAbsolutePath();
    String java = System.getProperty("debezium.java");
    assertThat(java).as("-Ddebezium.java, the java of a JDK 25 for Debezium Server").isNotNull();
    Path folder = Machine.folder("debezium");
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
                Machine.freePort(), folder.resolve("offsets"), database.port(), database.name());
    List<String> arguments = new ArrayList<>();
    shared.lines().forEach(setting -> arguments.add("-D" + setting));
    settings.forEach((name, value) -> arguments.add("-Ddebezium." + name + "=" + value));
    arguments.addAll(
        List.of(
            "-cp", "%1$s/*:%1$s/config/lib:%1$s/lib/*".formatted(home), "io.debezium.server.Main"));
    return Program.start(Path.of(java), Map.of(), arguments.toArray(String[]::new))
        .awaitLog("Processing messages");
  }

  public static Map<String, String> toRabbitMq(RabbitMq broker, String exchange) {
    return Map.of(
        "sink.type",
        "rabbitmq",
        "sink.rabbitmq.connection.host",
        "127.0.0.1",
        "sink.rabbitmq.connection.port",
        Integer.toString(URI.create(broker.url()).getPort()),
        "sink.rabbitmq.exchange",
        exchange);
  }
}
