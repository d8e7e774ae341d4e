package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The relay's command line, from a first start to {@code --remove}. */
class RelayOptionsIT {
  private final Database database = Postgres.shared().createDatabase();
  private final RelayFile file = new RelayFile();

  @BeforeEach
  void createUsers() {
    database.execute(
        """
        create schema app;
        create table app."Users" (id int primary key, name text, password text, credit numeric(5, 2));
        insert into app."Users" values (1, 'ann', 'secret', 1.5);
        create table app.other (id int primary key);
        insert into app.other values (1);
        """);
  }

  @Test
  void twoRelaysShapeTheSameRowsEachInItsWayAndAreRemovedWithoutATrace() throws Exception {
    var routed = new RelayFile();
    Path route =
        Files.writeString(
            Machine.folder("route").resolve("relay.yaml"),
            "\uFEFF"
                + """
            - route:
                from:
                  uri: debezium-postgres:relay
                  steps:
                    - filter:
                        simple: "${header.CamelDebeziumOperation} != 'd'"
                        steps:
                          - setBody:
                              simple: "${body.get('name')}"
                          - setHeader:
                              name: CamelDebeziumIdentifier
                              constant: names
                          - process:
                              ref: sink
            """
                    .replace("\n", "\r\n"));
    var starting =
        CompletableFuture.supplyAsync(
            () ->
                RunningRelay.start(
                    database,
                    routed.options(
                        "--tables", "APP.users", "--name", "names", "--route", route.toString())));
    try (var flat =
            RunningRelay.start(
                database,
                file.options(
                    "--tables=app.\"Users\"",
                    "--exclude-columns=users.password",
                    "--property=decimal.handling.mode=string",
                    "--property=transforms=unwrap",
                    "--property=transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState",
                    "--property=transforms.unwrap.add.headers=op"));
        var names = starting.join()) {
      database.execute(
          """
          delete from app."Users";
          insert into app.other values (2);
          insert into app."Users" values (2, '${env:HOME} {{x}}', 'secret', 2);
          """);

      assertThat(routed.await(2, ""))
          .extracting(RelayFile::destination, line -> line.required("body").asText())
          .containsExactly(tuple("names", "ann"), tuple("names", "${env:HOME} {{x}}"));
      List<JsonNode> rows = file.await(2, "");
      assertThat(rows)
          .extracting(
              line -> line.path("__op").asText(), line -> line.required("payload").toString())
          .containsExactly(
              tuple("r", "{\"id\":1,\"name\":\"ann\",\"credit\":\"1.50\"}"),
              tuple("c", "{\"id\":2,\"name\":\"${env:HOME} {{x}}\",\"credit\":\"2.00\"}"));
      assertThat(rows.get(0).requiredAt("/schema/fields").findValuesAsText("field"))
          .containsExactly("id", "name", "credit");

      assertRefused(
          Map.of(
              "the relay names is running; stop it first", List.of("--remove", "--name", "names"),
              "another sink; give this one a --name",
                  new RelayFile().options("--tables", "app.other")));
      flat.program().stop();
      names.program().stop();
    }

    assertThat(run(List.of("--remove", "--prefix", "shop")).awaitExit()).isZero();
    String name = "askwire_relay_names_" + database.name();
    assertThat(traces()).containsExactlyInAnyOrder(name, name, "askwire_relay", "askwire_relay");
    assertThat(run(List.of("--remove", "--name", "names")).awaitExit()).isZero();
    assertThat(traces()).isEmpty();
  }

  @Test
  void aBadCommandLineIsRefusedWithItsCauseAndLeavesNothing() throws Exception {
    database.execute("create table orders (id int primary key, card text) partition by range (id)");
    Path detached =
        Files.writeString(
            Machine.folder("route").resolve("relay.yaml"),
            "- from: {uri: 'debezium-postgres:relay', steps: [to: 'seda:later', process: {ref: sink}]}");
    assertRefused(
        Map.of(
            "public.orders is sent as its partitions",
                file.options("--tables", "orders", "--exclude-columns", "orders.card"),
            "uses seda", file.options("--tables", "app.*", "--route", detached.toString()),
            "give --tables", file.options(),
            "not regular expressions", file.options("--tables", "app\\..*"),
            "there is no table public.users", file.options("--tables", "users"),
            "there is no column users.pasword",
                file.options("--tables", "app.*", "--exclude-columns", "users.pasword"),
            "slot.name is set by the relay",
                file.options("--tables", "app.*", "--property", "slot.name=mine"),
            "--property decimal.handling.mode: ",
                file.options("--tables", "app.*", "--property", "decimal.handling.mode=exact"),
            "NoSuchTransform",
                file.options(
                    "--tables",
                    "app.*",
                    "--property",
                    "transforms=a",
                    "--property",
                    "transforms.a.type=NoSuchTransform")));

    assertThat(traces()).isEmpty();
  }

  /** Runs each command line, and expects its key in the error. */
  private void assertRefused(Map<String, List<String>> commands) {
    Map<String, Program> running = new HashMap<>();
    commands.forEach((cause, options) -> running.put(cause, run(options)));
    running.forEach(
        (cause, program) -> {
          assertThat(program.awaitExit()).as(cause).isEqualTo(1);
          assertThat(program.log()).contains(cause).doesNotContain("\tat ");
        });
  }

  private Program run(List<String> options) {
    return RunningRelay.launch(database, options);
  }

  private List<String> traces() {
    return database.strings(
        """
        select slot_name from pg_replication_slots where database = current_database()
        union all select pubname from pg_publication
        union all select evtname from pg_event_trigger
        union all select nspname from pg_namespace where nspname like 'askwire%'
        """);
  }
}
