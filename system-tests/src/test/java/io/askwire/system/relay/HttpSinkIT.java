package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.relay.Products.Change;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpSinkIT extends SinkAcceptance {
  private final HttpFunction function = new HttpFunction();

  @Test
  void retriesKeepTheOrderAndTheConsoleRetriesDiscardsAndPauses() throws Exception {
    products = new Products(database, 5);
    startRelay();
    aKeyKeepsItsOrderAcrossRetries();
    parkedRowsAreRetriedOrDiscarded();
    aPauseHoldsBackEveryLaterChange();
  }

  private void aKeyKeepsItsOrderAcrossRetries() throws Exception {
    Set<String> refused = ConcurrentHashMap.newKeySet();
    function.status =
        message ->
            Change.of(message).name().matches("retried [13]") && refused.add(message.id())
                ? 503
                : 200;
    products.churn("retried", 5);
    assertThat(awaitEachOnce()).extracting(Received::id).containsAll(refused);
    assertThat(refused).hasSize(2);
  }

  private void parkedRowsAreRetriedOrDiscarded() throws Exception {
    function.sizeLimit = 10_000;
    Change kept = products.insertPhoto(20_000);
    products.insertPhoto(20_000);
    relay.await("both are parked", () -> relay.parked().size() == 2);
    assertThat(relay.parked().get(0).toString()).contains("HTTP 413", destination);
    assertThat(
            relay
                .console()
                .perform("messages/" + relay.parked().get(0).required("id") + "/discard"))
        .isOne();

    assertThat(relay.perform("retry")).isOne();
    relay.await(
        "it is parked again", () -> relay.parked().get(0).required("attempts").asInt() == 2);

    function.sizeLimit = 30_000;
    assertThat(relay.perform("retry")).isOne();
    products.expect(kept);
    awaitEachOnce();
    relay.await("nothing is parked", () -> relay.parked().isEmpty());
  }

  private void aPauseHoldsBackEveryLaterChange() throws Exception {
    int before = received().size();
    relay.perform("pause");
    products.insert("paused", 10);
    relay.await(
        "the batch waits for the pause to end",
        () ->
            database.number(
                    "select count(*) from pg_stat_activity where datname = current_database() and state = 'idle in transaction' and query like '%AND paused)' and now() - state_change > '300 ms'")
                == 1);
    assertThat(received()).hasSize(before);
    relay.perform("resume");
    awaitEachOnce();
  }

  @Override
  void checkFirstMessages(List<Received> messages) {
    assertThat(messages)
        .allSatisfy(
            message ->
                assertThat(message.headers())
                    .containsEntry("request", "POST /events?code=a%20b HTTP/1.1")
                    .containsEntry("Idempotency-Key", message.id())
                    .containsEntry("Authorization", "Basic dXNlcjpwQHNz")
                    .containsEntry("X-Team", "shop"));
  }

  @Override
  List<String> sinkOptions() {
    return List.of(
        "--to",
        "http://user:p%40ss@127.0.0.1:" + function.port() + "/events?code=a%20b",
        "--sink-property",
        "header.X-Team=shop");
  }

  @Override
  List<Received> received() {
    return function.taken();
  }

  @AfterEach
  @Override
  void stopSink() throws Exception {
    function.stop();
  }

  @BeforeEach
  @Override
  void startSink() throws IOException {
    function.start();
  }

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.of(function.sizeLimit);
  }
}
