package io.askwire.system.relay;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Certificate;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Kafka;
import io.askwire.system.harness.Postgres;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SASL_SSL with PLAIN, as to Azure Event Hubs, and what a broker may refuse. */
class KafkaClientIT {
  private final Database database = Postgres.shared().createDatabase();
  private final String notes = database.name() + ".public.notes";
  private final String visits = database.name() + ".public.visits";
  private Kafka kafka;
  @AutoClose private RunningRelay relay;

  @BeforeEach
  void createTables() throws Exception {
    kafka = Kafka.shared();
    database.execute("create table notes (id int primary key, text text)");
    database.execute("create table visits (id int, text text)");
    database.execute("alter table visits replica identity full");
  }

  @Test
  void aLoginOverTlsDeliversAllThatTheBrokerTakesOnceAndInOrder() throws Exception {
    kafka.createTopic(notes, 1, Map.of("max.message.bytes", "20000"));
    kafka.createTopic(visits, 4, Map.of("cleanup.policy", "compact"));
    start(
        "127.0.0.1",
        "security.protocol=SASL_SSL",
        login(Kafka.PASSWORD),
        "value.serializer=org.apache.kafka.common.serialization.StringSerializer");
    aRowAboveTheTopicsLimitIsParkedAndItsBatchFlowsOn();
    rowsWithoutAKeyWaitUntilTheTopicIsNoLongerCompacted();
    assertThat(relay.program().log() + relay.console().status()).doesNotContain("c2VzYW1l");
  }

  @Test
  void aWrongPasswordIsReportedAndNotShown() throws Exception {
    start("127.0.0.1", "security.protocol=SASL_SSL", login("mistaken"));
    awaitReported("Invalid username or password");
    assertThat(relay.program().log() + relay.console().status()).doesNotContain("mistaken");
  }

  @Test
  void aCertificateForAnotherNameIsRefused() throws Exception {
    start("localhost", "security.protocol=SASL_SSL", login(Kafka.PASSWORD));
    awaitReported("No name matching localhost");
  }

  @Test
  void plainTextToATlsPortIsReported() throws Exception {
    start("127.0.0.1");
    awaitReported("speaks TLS; set security.protocol");
  }

  private void aRowAboveTheTopicsLimitIsParkedAndItsBatchFlowsOn() {
    database.execute(
        "insert into notes select n, repeat('x', case n when 150 then 20001 else 9 end) from generate_series(1, 300) n");
    awaitIds(notes, IntStream.rangeClosed(1, 300).filter(id -> id != 150));
    relay.await("the long row is parked", () -> relay.parked().size() == 1);
  }

  private void rowsWithoutAKeyWaitUntilTheTopicIsNoLongerCompacted() throws Exception {
    database.execute("insert into visits select n, 'home' from generate_series(1, 2000) n");
    awaitReported("Compacted topic cannot accept message without key");
    var change =
        new AlterConfigOp(new ConfigEntry("cleanup.policy", "delete"), AlterConfigOp.OpType.SET);
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, visits);
    kafka.admin().incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
    awaitIds(visits, IntStream.rangeClosed(1, 2000));
  }

  private void awaitIds(String topic, IntStream ids) {
    List<Integer> expected = ids.boxed().toList();
    await(topic + " is filled").until(() -> kafka.records(topic).size() >= expected.size());
    assertThat(KafkaSinkIT.receivedBy(kafka, topic))
        .extracting(message -> message.row().required("id").asInt())
        .isEqualTo(expected);
  }

  private void awaitReported(String cause) {
    relay.await("it reports: " + cause, () -> relay.sink().toString().contains(cause));
  }

  private void start(String host, String... properties) throws Exception {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--prefix=" + database.name(),
                "--tables=notes,visits",
                "--no-schema",
                "--to=kafka://%s:%d?sasl.mechanism=PLAIN".formatted(host, kafka.securePort)));
    for (String property : properties) {
      options.add("--sink-property=" + property);
    }
    var trust = Map.of("JAVA_TOOL_OPTIONS", Certificate.trusting(kafka.certificate));
    relay = RunningRelay.start(database, trust, options);
  }

  private static String login(String password) {
    return "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
        .formatted(Kafka.USER, password);
  }
}
