package io.askwire.system.relay;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.util.Map;
import java.util.stream.Stream;

/** The commands that the examples' pages have their reader type. */
final class Terminal {
  private Terminal() {}

  static Program psql(Database database, String... arguments) {
    Map<String, String> settings = database.settings();
    String url = settings.get("ASKWIRE_DB_URL").substring("jdbc:".length());
    return Program.start(
        Machine.program("psql"),
        Map.of(
            "PGUSER",
            settings.get("ASKWIRE_DB_USER"),
            "PGPASSWORD",
            settings.get("ASKWIRE_DB_PASSWORD")),
        Stream.concat(Stream.of(url, "-X", "-v", "ON_ERROR_STOP=1"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  /** Runs a source file with the router's libraries. */
  static Program java(String... arguments) {
    return Program.start(
        Machine.jdk("java"),
        Map.of(),
        Stream.concat(
                Stream.of("-cp", "camel-router/target/camel-router.jar"), Stream.of(arguments))
            .toArray(String[]::new));
  }
}
