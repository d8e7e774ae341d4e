package io.askwire.system.operations;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The dump of a database that a release wrote. {@link WriteRelease} says what is in it. */
record Release(Path dump) {
  static final Path FOLDER = Machine.PROJECT.resolve("system-tests/src/test/resources/releases");

  /** Stands for the database's name, which is part of each publication's. */
  static final String DATABASE = "DATABASE_NAME";

  private static final String AUDIT_RULE =
      """
      - route:
          id: audit
          from:
            uri: change:question.created
            steps:
              - filter:
                  simple: "${body.question.title} == 'Audited'"
                  steps:
                    - setHeader: {name: To, constant: audit@example.com}
                    - setHeader: {name: Subject, simple: "Audit: ${body.question.title}"}
                    - to: letter:templates/question
                    - to: outbox:mail
                    - %s
      """;

  /** Otherwise its tokens would expire, and its delivered messages be purged. */
  private static final String AS_IF_JUST_WRITTEN =
      """
      do $$
      declare
        age interval = now() - (select max(committed_at) from router.outbox);
        change text;
      begin
        for change in
          select format('update %I.%I set %3$I = %3$I + $1', table_schema, table_name, column_name)
          from information_schema.columns
          where table_schema in ('askwire_app', 'router') and udt_name = 'timestamptz'
        loop
          execute change using age;
        end loop;
      end $$
      """;

  static List<Release> all() throws IOException {
    try (var dumps = Files.list(FOLDER)) {
      return dumps.sorted().map(Release::new).toList();
    }
  }

  /** Adds the rule whose change is parked, with this last step. */
  static void addAuditRule(Scenario scenario, String lastStep) throws IOException {
    new RoutesFolder(scenario.copyRoutes()).write("audit.yaml", AUDIT_RULE.formatted(lastStep));
  }

  static String[] relayTo(String url) {
    return new String[] {
      "relay",
      "--name",
      "archive",
      "--prefix",
      "qa",
      "--tables",
      "answer",
      "--no-schema",
      "--to",
      url
    };
  }

  /** What the database holds only as a hash or a key, from the dump's first lines. */
  String note(String name) throws IOException {
    String start = "-- " + name + ": ";
    return Files.readAllLines(dump).stream()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow()
        .substring(start.length());
  }

  void restoreInto(Database database) throws IOException, SQLException {
    database.run(Files.readString(dump).replace(DATABASE, database.name()));
    database.run(AS_IF_JUST_WRITTEN);
  }

  /** Gives back what a dump cannot hold: each slot, and a checkpoint that belongs to it. */
  void installInto(Database database) throws IOException, SQLException {
    restoreInto(database);
    for (String schema : List.of("router", "askwire_relay")) {
      String checkpoint = schema + ".checkpoint";
      database.execute(
          "update " + checkpoint + " set commit_lsn = ?",
          database.number(
              "select lsn - '0/0' from pg_create_logical_replication_slot((select capture from %s) || '_' || current_database(), 'pgoutput')"
                  .formatted(checkpoint)));
      if (database
          .strings("select attname from pg_attribute where attrelid = ?::regclass", checkpoint)
          .contains("home")) {
        database.execute("update " + checkpoint + " set home = tableoid");
      }
    }
    if (database.number("select count(to_regclass('router.publication'))") == 1) {
      database.execute("update router.publication set fingerprint = router.fingerprint(name)");
    }
  }

  @Override
  public String toString() {
    return dump.getFileName().toString();
  }
}
