package io.askwire.system.relay;

import static io.askwire.system.harness.Patience.await;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import io.askwire.system.relay.Products.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What every sink must do. It is one story, since each start of a relay or a broker takes seconds.
 */
abstract class SinkAcceptance {
  final Database database = Postgres.shared().createDatabase();

  /** Each test has its own, so tests can share a broker. */
  final String prefix = database.name();

  final String destination = prefix + ".public.products";
  Products products;
  RunningRelay relay;

  /** {@code --to}, and whatever else the sink needs. */
  abstract List<String> sinkOptions() throws Exception;

  /** All that has reached {@link #destination} so far, repeats included, each key's in order. */
  abstract List<Received> received() throws Exception;

  abstract void stopSink() throws Exception;

  abstract void startSink() throws Exception;

  /** In bytes, at most a few million; empty if the sink has none. */
  abstract OptionalInt sizeLimit();

  /** True if not even a crash may repeat a message. */
  boolean dropsRepeats() {
    return false;
  }

  boolean hasServer() {
    return true;
  }

  /** For a sink's own checks, after the snapshot and one change of each kind, none repeated. */
  void checkFirstMessages(List<Received> messages) {}

  @AfterEach
  void endRelay() {
    if (relay != null) {
      relay.close();
    }
  }

  @Test
  void everyChangeArrivesInOrderAndOnlyACrashRepeatsOne() throws Exception {
    products = new Products(database, 200);
    startRelay();
    eachKindOfChangeArrivesOnce();
    anOversizedRowIsParkedWhileTheRestFlow();
    aCleanRestartRepeatsNothing();
    aKillLosesNothing();
    if (hasServer()) {
      aRestartOfTheSinkLosesNothing();
    }
  }

  private void eachKindOfChangeArrivesOnce() throws Exception {
    products.insert("Tea \"緑\" 🍵\n${body} {{x}}", 1);
    products.rename(2, "renamed");
    products.delete(3);
    int newKey = products.changeKey(4);
    products.copy(1000);
    products.churn("hot", 50);
    List<Received> messages = awaitEachOnce();
    assertThat(messages).extracting(Received::destination).containsOnly(destination);
    assertThat(messages)
        .extracting(message -> message.body().at("/schema/name").asText())
        .containsOnly(destination + ".Envelope");
    assertThat(messages)
        .filteredOn(message -> message.headers().containsKey("__debezium.newkey"))
        .singleElement()
        .satisfies(
            delete ->
                assertThat(delete.headers().get("__debezium.newkey"))
                    .isEqualTo("{\"id\":" + newKey + "}"));
    checkFirstMessages(received());
  }

  private void anOversizedRowIsParkedWhileTheRestFlow() throws Exception {
    products.insert("before the photo", 20);
    products.expect(products.insertPhoto(sizeLimit().orElse(4_000_000) / 2));
    sizeLimit().ifPresent(limit -> products.insertPhoto(limit + 1));
    products.insert("after the photo", 20);
    awaitEachOnce();
    relay.await("the photo is parked", () -> relay.parked().size() == sizeLimit().stream().count());
  }

  private void aCleanRestartRepeatsNothing() throws Exception {
    inTheMidstOfWrites("stop", () -> relay.program().stop());
    startRelay();
    awaitEachOnce();
  }

  private void aKillLosesNothing() throws Exception {
    inTheMidstOfWrites("kill", () -> relay.program().kill());
    products.insert("while dead", 100);
    startRelay();
    assertThat(awaitAll()).allMatch(repeat -> !dropsRepeats() && repeat.name().startsWith("kill"));
  }

  private void aRestartOfTheSinkLosesNothing() throws Exception {
    inTheMidstOfWrites("outage", this::stopSink);
    products.churn("while down", 10);
    relay.await("it sees the sink down", relay::seesSinkDown);
    startSink();
    awaitAll();
    relay.program().stop();
    assertThat(awaitAll())
        .allMatch(repeat -> !dropsRepeats() && repeat.name().matches("(kill|outage).*"));
    assertThat(database.number("select count(*) from askwire_relay.parked"))
        .isEqualTo(sizeLimit().stream().count());
  }

  void startRelay() throws Exception {
    List<String> options =
        new ArrayList<>(List.of("--prefix", prefix, "--tables", "public.products"));
    options.addAll(sinkOptions());
    relay = RunningRelay.start(database, options);
  }

  List<Received> awaitEachOnce() throws Exception {
    assertThat(awaitAll()).as("repeats").isEmpty();
    return withBodies();
  }

  /**
   * Checks that, with repeats dropped by id, each key has exactly its changes. Returns the repeats.
   */
  private List<Change> awaitAll() throws Exception {
    int expected = products.changes().size();
    await(expected + " changes have arrived")
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(withBodies().stream().map(Received::id).distinct().count())
                    .isGreaterThanOrEqualTo(expected));
    Map<String, Change> byId = new HashMap<>();
    List<Change> firsts = new ArrayList<>();
    List<Change> repeats = new ArrayList<>();
    for (Received message : withBodies()) {
      Change change = Change.of(message);
      Change earlier = byId.putIfAbsent(message.id(), change);
      assertThat(earlier).as("the change with the id " + message.id()).isIn(null, change);
      (earlier == null ? firsts : repeats).add(change);
    }
    Map<Integer, List<Change>> byKey = firsts.stream().collect(groupingBy(Change::id));
    products.changes().stream()
        .collect(groupingBy(Change::id))
        .forEach((id, changes) -> assertThat(byKey.get(id)).isEqualTo(changes));
    assertThat(firsts.size()).isEqualTo(expected);
    return repeats;
  }

  private List<Received> withBodies() throws Exception {
    return received().stream().filter(message -> message.body() != null).toList();
  }

  private interface Mishap {
    void happen() throws Exception;
  }

  private void inTheMidstOfWrites(String name, Mishap mishap) throws Exception {
    long before = relay.delivered();
    var writes = CompletableFuture.runAsync(() -> products.churn(name, 200));
    relay.await("the writes are flowing", () -> relay.delivered() > before);
    mishap.happen();
    writes.join();
  }
}
