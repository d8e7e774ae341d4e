package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Patience;
import io.askwire.system.harness.Postgres;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * What one running relay makes of tables as they come, change and go. Each test has its own schema.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PatternsIT {
  private final Database database = Postgres.shared().createDatabase();
  private final RelayFile file = new RelayFile();
  @AutoClose private RunningRelay relay;

  @BeforeAll
  void startRelay() throws Exception {
    database.createTables();
    database.execute(
        """
        create schema router;
        create table router.parked_change (id int primary key);
        insert into router.parked_change values (1);
        create schema odd;
        create table odd."Order Items, 'größe' (a|b)$" ("Item No" int primary key);
        insert into odd."Order Items, 'größe' (a|b)$" values (1);
        create schema parts;
        create table parts.sale (id int primary key) partition by range (id);
        create table parts.sale_low partition of parts.sale for values from (0) to (10);
        insert into parts.sale values (1);
        create schema keyless;
        create table keyless.early (id int);
        insert into keyless.early values (1);
        """);
    try (Handle straggler = database.open()) {
      straggler.execute("create schema straggler; create table straggler.other (id int)");
      straggler.begin().execute("create table straggler.item (id int primary key)");
      var starting =
          CompletableFuture.supplyAsync(
              () -> RunningRelay.start(database, file.options("--tables", "*.*", "--no-schema")));
      Patience.await("the relay has published")
          .until(() -> database.number("select count(*) from pg_publication") == 1);
      straggler.commit();
      relay = starting.join();
    }
  }

  @Test
  void aNewTableIsCapturedFromItsFirstRow() {
    database.execute(
        """
        begin;
        create schema later;
        create type later.mood as enum ('glad');
        create table later.item (id int primary key, mood later.mood);
        insert into later.item values (1, 'glad');
        commit;
        set session_replication_role = replica;
        create table later.loaded (id int primary key);
        insert into later.loaded values (2);
        delete from later.loaded;
        drop table later.loaded;
        """);

    assertThat(file.await(3, "shop.later").get(0).requiredAt("/source/snapshot").asText())
        .isEqualTo("false");
    assertSent(
        "later",
        "c later.item {'id':1,'mood':'glad'}",
        "c later.loaded {'id':2}",
        "d later.loaded {'id':2}");
  }

  @Test
  void aTableThatWasBeingMadeAtTheStartJoins() {
    relay.await(
        "it is published",
        () ->
            database.number(
                    "select count(*) from pg_publication_tables where schemaname = 'straggler'")
                == 1);
    database.execute("insert into straggler.item values (1)");

    assertSent("straggler", "c straggler.item {'id':1}");
  }

  @Test
  void aTableWithoutAKeyIsLeftOutAndStaysWritable() {
    database.execute(
        """
        create table keyless.late (id int);
        create table keyless.deferred (id int primary key deferrable);
        create table keyless.dropped (id int primary key);
        alter table keyless.dropped drop constraint dropped_pkey;
        create table keyless.indexed (id int not null);
        create unique index identity on keyless.indexed (id);
        alter table keyless.indexed replica identity using index identity;
        drop index keyless.identity;
        create domain keyless.code as int;
        create table keyless.cascaded (code keyless.code primary key, id int);
        drop domain keyless.code cascade;
        update keyless.cascaded set id = 2;
        """);
    for (String table : List.of("early", "late", "deferred", "dropped", "indexed", "cascaded")) {
      database.execute(
          "insert into keyless.%1$s values (1); update keyless.%1$s set id = id + 1; delete from keyless.%1$s"
              .formatted(table));
    }
    database.execute(
        """
        insert into keyless.late values (1);
        alter table keyless.late replica identity full;
        update keyless.late set id = 2;
        """);

    assertSent("keyless", "u keyless.late {'id':2}");
    relay
        .program()
        .awaitLog("keyless.early is left out: it has no key")
        .awaitLog("keyless.dropped is left out")
        .awaitLog("keyless.late is captured in part");
    assertThat(relay.console().status().toString())
        .contains("keyless.early is left out", "keyless.late is captured in part");
  }

  @Test
  void askwiresOwnTablesAreSkipped() {
    assertThat(
            database.strings(
                "select schemaname || '.' || tablename from pg_publication_tables where schemaname ~ 'askwire|router|public'"))
        .containsExactlyInAnyOrder("askwire_relay.heartbeat", "public.question", "public.answer");
    assertSent("router");
    assertSent("askwire");
  }

  @Test
  void aPartitionedTableIsSentAsItsPartitions() {
    database.execute(
        """
        create table parts.sale_high partition of parts.sale for values from (10) to (20);
        update parts.sale set id = 11;
        """);

    assertSent(
        "parts",
        "r parts.sale_low {'id':1}",
        "d parts.sale_low {'id':1}",
        "c parts.sale_high {'id':11}");
  }

  @Test
  void anOddNameIsCapturedUnderADestinationThatBrokersTake() {
    database.execute("insert into odd.\"Order Items, 'größe' (a|b)$\" values (2)");

    assertThat(file.await(2, "shop.odd."))
        .extracting(RelayFile::destination, RelayFile::summary)
        .containsExactly(
            tuple(
                "shop.odd.Order_Items___gr__e___a_b__",
                "r odd.Order Items, 'größe' (a|b)$ {\"Item No\":1}"),
            tuple(
                "shop.odd.Order_Items___gr__e___a_b__",
                "c odd.Order Items, 'größe' (a|b)$ {\"Item No\":2}"));
  }

  @Test
  void schemaChangesNeedNoRestart() {
    database.execute(
        """
        create schema changing;
        create table changing.item (id int primary key, size int);
        insert into changing.item values (1, 5);
        alter table changing.item add colour text default 'red', alter size type text;
        insert into changing.item values (2, 'big', null);
        alter table changing.item drop size;
        alter table changing.item rename colour to hue;
        alter table changing.item rename to thing;
        insert into changing.thing values (3);
        """);

    assertSent(
        "changing",
        "c changing.item {'id':1,'size':5}",
        "c changing.item {'id':2,'size':'big','colour':null}",
        "c changing.thing {'id':3,'hue':'red'}");
  }

  @Test
  void anUntouchedLongValueIsNamedWhateverItsType() {
    database.execute(
        """
        create schema toast;
        create table toast.item as
          select 1 as id, 0 as edits, null::text as nothing, string_agg(md5(n::text), '') as words,
            string_agg(sha256(n::text::bytea), '') as bytes, jsonb_agg(md5(n::text)) as document,
            array_agg(md5(n::text)) as tags, array_agg(hashint4(n)) as ints, array_agg(hashint4(n)::bigint) as longs,
            array_agg(gen_random_uuid()) as ids, array_agg(random()) as doubles, array_agg(random()::real) as reals,
            array_agg(random()::numeric) as numbers, array_agg(now() + random() * interval '1 year') as times
          from generate_series(1, 3000) n;
        alter table toast.item add primary key (id);
        update toast.item set edits = 1;
        alter table toast.item replica identity full;
        update toast.item set edits = 2;
        """);

    List<JsonNode> updates = file.await(2, "shop.toast.");
    assertThat(updates.get(0).path("askwire-unavailable-columns").asText())
        .isEqualTo("words,bytes,document,tags,ints,longs,ids");
    assertThat(updates.get(0).path("askwire-uncertain-columns").asText())
        .isEqualTo("doubles,reals,numbers,times");
    assertThat(updates.get(0).requiredAt("/after/words").asText())
        .isEqualTo("__debezium_unavailable_value");
    assertThat(updates.get(1).fieldNames())
        .toIterable()
        .noneMatch(name -> name.endsWith("-columns"));
    assertThat(updates.get(1).requiredAt("/after/words").asText()).hasSize(96_000);
    assertThat(updates.get(1).requiredAt("/after/doubles")).hasSize(3000);
    relay.program().awaitLog("REPLICA IDENTITY FULL would send the value");
  }

  /** Expects exactly these lines for the schema, with ' for ". */
  private void assertSent(String schema, String... expected) {
    assertThat(file.await(expected.length, "shop." + schema))
        .map(line -> RelayFile.summary(line).replace('"', '\''))
        .containsExactly(expected);
  }
}
