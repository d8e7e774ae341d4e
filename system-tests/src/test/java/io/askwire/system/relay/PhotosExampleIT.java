package io.askwire.system.relay;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Kafka;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class PhotosExampleIT {
  private static final Path EXAMPLE = Machine.PROJECT.resolve("examples/relay-photos");
  private static final String TOPIC = "album.public.photos";
  private static final String GROUP = "photo-function";

  private final Database database = Postgres.shared().createDatabase();
  private final Path folder = Machine.folder("photos");
  private final int port = Machine.freePort();
  private Kafka kafka;

  @Test
  void twoConsumersShareThePhotosAndOneTakesOverWhenTheOtherIsKilled() throws Exception {
    kafka = Kafka.shared();
    kafka.createTopic(TOPIC, 4, Map.of());
    database.execute("create table photos (id serial primary key, base64 text not null)");
    var options =
        List.of("--prefix", "album", "--tables", "photos", "--to", "kafka://" + kafka.address());
    try (Program doomed = consumer(Duration.ofMinutes(5));
        Program survivor = consumer(Duration.ofSeconds(5));
        Program first = function();
        var relay = RunningRelay.start(database, options)) {
      await("each consumer has two partitions")
          .ignoreExceptions()
          .until(() -> shares().equals(List.of(2, 2)));
      addPhotos();
      await("twelve photos are committed").until(() -> committed() == 12);
      assertThat(List.of(doomed.log(), survivor.log())).allMatch(log -> log.contains("Posting"));

      first.kill();
      addPhotos();
      database.execute("delete from photos where id = 1");
      relay.await(
          "Kafka has the photos, the delete and its tombstone", () -> relay.delivered() == 26);
      doomed.awaitLog("Failed delivery").kill();
      survivor.awaitLog("Failed delivery");
      await("both have lost their partitions").until(() -> shares().isEmpty());
      assertThat(committed()).as("while the function is down").isEqualTo(12);

      try (Program second = function()) {
        await("all is committed").until(() -> committed() == 26);
        assertThat(shares()).containsExactly(4);
        assertThat((first.log() + second.log()).lines().filter(line -> line.contains(" event ")))
            .extracting(line -> line.replaceFirst(".* event ", ""))
            .as("each event, and again the one that was held up")
            .hasSameElementsAs(idsWithABody())
            .hasSize(25 + 1);
      }
      aStopCommitsNothingThatTheFunctionHasNotTaken(survivor);
    }
    for (int id = 2; id <= 24; id++) {
      String photo = database.strings("select base64 from photos where id = ?", id).get(0);
      assertThat(folder.resolve(Integer.toString(id)))
          .hasSize(500_000)
          .hasBinaryContent(Base64.getDecoder().decode(photo));
    }
  }

  private void aStopCommitsNothingThatTheFunctionHasNotTaken(Program consumer) throws Exception {
    int before = consumer.log().length();
    addPhotos();
    consumer.awaitThat("it retries", () -> consumer.log().indexOf("Failed delivery", before) > 0);
    consumer.stop();
    assertThat(committed()).isEqualTo(26);
  }

  private void addPhotos() throws Exception {
    database.execute(Files.readString(EXAMPLE.resolve("photos.sql")));
  }

  /** Kafka takes the partitions from a consumer that is held up for longer than its patience. */
  private Program consumer(Duration patience) {
    return Program.askwire(
        Map.of(
            "ASKWIRE_BUILD",
            "off",
            "JAVA_OPTS",
            "-Xmx256m -Dcamel.component.kafka.maxPollIntervalMs=" + patience.toMillis(),
            "KAFKA_BROKERS",
            kafka.address(),
            "FUNCTION_URL",
            "http://127.0.0.1:" + port),
        "run",
        EXAMPLE.resolve("consumer.yaml").toString());
  }

  private Program function() {
    return Program.start(
            Machine.jdk("java"),
            Map.of(),
            "-XX:TieredStopAtLevel=1",
            EXAMPLE.resolve("PhotoFunction.java").toString(),
            Integer.toString(port),
            folder.toString())
        .awaitLog("Listening");
  }

  private List<String> idsWithABody() {
    return KafkaSinkIT.receivedBy(kafka, TOPIC).stream()
        .filter(message -> message.body() != null)
        .map(Received::id)
        .toList();
  }

  /** How many partitions each consumer has. */
  private List<Integer> shares() throws Exception {
    return kafka
        .admin()
        .describeConsumerGroups(List.of(GROUP))
        .all()
        .get()
        .get(GROUP)
        .members()
        .stream()
        .map(member -> member.assignment().topicPartitions().size())
        .toList();
  }

  private long committed() throws Exception {
    return kafka
        .admin()
        .listConsumerGroupOffsets(GROUP)
        .partitionsToOffsetAndMetadata()
        .get()
        .values()
        .stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }
}
