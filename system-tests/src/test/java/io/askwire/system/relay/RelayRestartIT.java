package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a restart means for a relay's tables. */
class RelayRestartIT {
  private static final int ROWS = 30_000;

  private final Database database = Postgres.shared().createDatabase();
  private final RelayFile file = new RelayFile();

  @Test
  void withoutASuperuserNewTablesAreReportedAndJoinAtTheNextStart() {
    String owner = database.name() + "_owner";
    database.execute(
        """
        create role %1$s login replication password 'owner';
        grant create on database %2$s to %1$s;
        grant create on schema public to %1$s;
        create table theirs (id int primary key);
        set role %1$s;
        create table mine (id int primary key);
        create table losing (id int primary key);
        insert into mine values (1);
        """
            .formatted(owner, database.name()));
    Map<String, String> login = Map.of("ASKWIRE_DB_USER", owner, "ASKWIRE_DB_PASSWORD", "owner");
    List<String> options = file.options("--tables", "*", "--no-schema");

    try (var relay = RunningRelay.start(database, login, options)) {
      database.execute(
          """
          set role %s;
          create table later (id int primary key);
          insert into later values (1);
          alter table losing drop constraint losing_pkey;
          """
              .formatted(owner));
      relay
          .program()
          .awaitLog("public.theirs is left out: the relay's user does not own it")
          .awaitLog("public.later is not captured")
          .awaitLog("public.losing is left out");
      database.execute("delete from losing");
      relay.program().stop();
    }
    try (var relay = RunningRelay.start(database, login, options)) {
      database.execute("insert into later values (2)");

      assertThat(file.await(2, ""))
          .map(RelayFile::summary)
          .containsExactly("r public.mine {\"id\":1}", "c public.later {\"id\":2}");
      assertThat(relay.program().log()).contains("public.later is captured in part");
    }
  }

  @Test
  void anInterruptedSnapshotStartsAgainAndItsRowsKeepTheirIds() throws Exception {
    database.execute(
        "create table item as select generate_series(1, %d) as id; alter table item add primary key (id)"
            .formatted(ROWS));
    List<String> options = file.options("--tables", "item", "--no-schema");
    try (var relay = RunningRelay.launch(database, options)) {
      relay.awaitThat("the snapshot has begun", () -> !file.lines().isEmpty());
    }
    int sentBefore = file.lines().size();
    assertThat(sentBefore).isLessThan(ROWS);

    try (var relay = RunningRelay.start(database, options)) {
      List<JsonNode> lines = file.await(sentBefore + ROWS, "");

      assertThat(lines.stream().map(RelayFile::summary).distinct().count()).isEqualTo(ROWS);
      assertThat(lines.stream().map(line -> line.required("askwire-event-id")).distinct().count())
          .isEqualTo(ROWS);
      assertThat(relay.program().log()).contains("snapshot of public.item: 30,000 rows, done");
      String acknowledged =
          "select count(*) from pg_replication_slots where database = current_database() and confirmed_flush_lsn > ?::pg_lsn";
      String written = database.strings("select pg_current_wal_lsn()::text").get(0);
      relay.await("its slot moves on", () -> database.number(acknowledged, written) == 1);
    }
  }
}
