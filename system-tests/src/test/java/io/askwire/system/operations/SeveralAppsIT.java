package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Instance;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two instances of qa-app behave as one, whichever of them a request reaches. */
class SeveralAppsIT {
  private static final int WRITES_PER_MINUTE = 10;
  private static final String POST = "{\"text\": \"Why?\"}";

  @AutoClose private static Scenario scenario;
  private static Http first;
  private static Http second;

  /** The lock holds both at their first change to the database, so that they truly race. */
  @BeforeAll
  static void startBothAtOnceOnAnEmptyDatabase() throws Exception {
    scenario = new Scenario(Postgres.shared());
    scenario.settings.putAll(Programs.MAIL_SIGN_IN);
    scenario.settings.put("ASKWIRE_WRITES_PER_MINUTE", Integer.toString(WRITES_PER_MINUTE));
    Instance one = scenario.launchAnother("app");
    Instance other = scenario.launchAnother("app");
    try (Handle gate = scenario.database.open().begin()) {
      gate.execute("create schema askwire_app");
      String waiting =
          "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
      one.program().awaitThat("both wait", () -> scenario.database.number(waiting) == 2);
      gate.rollback();
    }
    first = one.awaitReady().http();
    second = other.awaitReady().http();
  }

  @Test
  void aSimultaneousFirstStartAppliesEachMigrationOnce() {
    assertThat(scenario.database.strings("select script from askwire_app.flyway_schema_history"))
        .contains("db/migration/V1__questions_and_answers.sql")
        .doesNotHaveDuplicates();
  }

  @Test
  void aLinkFromOneSignsInOnTheOtherAndThenOnNeither() throws Exception {
    var ann = new Visitor("ann@example.com", scenario.smtp);
    ann.askForLink(first);

    assertThat(ann.useLastLink(second)).isEqualTo(303);
    assertThat(ann.at(first).get("/account").body()).contains("ann@example.com");
    assertThat(new Visitor("ann@example.com", scenario.smtp).useLastLink(first)).isEqualTo(410);
  }

  @Test
  void aSessionItsCsrfTokenAndItsEndHoldOnBoth() throws Exception {
    Visitor bob = new Visitor("bob@example.com", scenario.smtp).signIn(first);
    Http beforeSignOut = bob.at(first);

    long question = bob.at(second).create("/question", POST);
    assertThat(beforeSignOut.get("/question/" + question).status()).isEqualTo(200);
    assertThat(bob.at(second).with("X-CSRF-Token", "old").send("POST", "/question", POST).status())
        .isEqualTo(403);

    bob.submit(second, "/sign-out", "everywhere", "false");
    assertThat(beforeSignOut.get("/question/" + question).status()).isEqualTo(401);
  }

  @Test
  void retriesThatReachBothAtOnceStoreOnePost() throws Exception {
    String token = new Visitor("cy@example.com", scenario.smtp).signIn(first).newApiToken(second);

    List<Long> ids =
        atOnce(
            8,
            app ->
                app.with("Authorization", "Bearer " + token)
                    .with("Idempotency-Key", "once")
                    .create("/question", POST));

    assertThat(ids)
        .containsOnly(
            scenario.database.number("select id from question where email = 'cy@example.com'"));
  }

  @Test
  void bothDrawOnOneAllowanceOfWrites() throws Exception {
    Visitor di = new Visitor("di@example.com", scenario.smtp).signIn(first);
    // A step of the allowance is 6 s, so none comes back during the burst.
    List<Integer> statuses =
        atOnce(2 * WRITES_PER_MINUTE, app -> di.at(app).send("POST", "/question", POST).status());

    assertThat(statuses)
        .containsOnly(201, 429)
        .filteredOn(status -> status == 201)
        .hasSize(WRITES_PER_MINUTE);
  }

  @Test
  void bothDrawOnOneAllowanceOfLinks() throws Exception {
    var eve = new Visitor("eve@example.com", scenario.smtp);
    List<Integer> statuses = new ArrayList<>();
    for (Http app : List.of(first, second, first, second, first, second, first)) {
      statuses.add(eve.askForLink(app));
    }

    assertThat(statuses).containsExactly(200, 200, 200, 200, 200, 429, 429);
  }

  /** Sends half of the requests to each instance. */
  private static <T> List<T> atOnce(int count, Function<Http, T> request) throws Exception {
    var threads = Executors.newFixedThreadPool(count);
    try {
      List<T> results = new ArrayList<>();
      for (var result :
          threads.invokeAll(
              IntStream.range(0, count)
                  .<Callable<T>>mapToObj(n -> () -> request.apply(n % 2 == 0 ? first : second))
                  .toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }
}
