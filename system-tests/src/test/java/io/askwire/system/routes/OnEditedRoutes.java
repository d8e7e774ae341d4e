package io.askwire.system.routes;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** For tests that edit the routes: they share a router, and each leaves the folder as shipped. */
abstract class OnEditedRoutes {
  static final String MAIL_CHANNEL = "channel-mail.yaml";
  static final String QUESTION_RULE = "mail-question.yaml";

  static Scenario scenario;
  static RoutesFolder routes;
  static Console console;
  static Program router;
  private static Map<Path, String> shipped;

  @BeforeAll
  static void startRouter() throws Exception {
    if (scenario == null) {
      scenario = Scenario.withTables();
      console = new Console(scenario.console);
      routes = new RoutesFolder(scenario.copyRoutes());
      shipped = routeFiles();
      router = scenario.startRouter();
    }
  }

  @AfterEach
  void restoreTheRoutes() throws Exception {
    scenario.smtp.behave();
    if (!routeFiles().equals(shipped)) {
      console.putIntoForce(
          () -> {
            for (Path file : routeFiles().keySet()) {
              if (shipped.containsKey(file)) {
                Files.writeString(file, shipped.get(file));
              } else {
                Files.delete(file);
              }
            }
          });
    }
    scenario.database.execute("delete from router.parked_change");
    scenario.settle();
  }

  /** A rule that mails a new question after these steps, each a line of YAML. */
  static String rule(String id, String from, String... steps) {
    return "- route:\n    id: '%s'\n    from:\n      uri: %s\n      steps:\n".formatted(id, from)
        + Stream.concat(
                Stream.of(steps), Stream.of("to: letter:templates/question", "to: outbox:mail"))
            .map(step -> "        - " + step + "\n")
            .collect(Collectors.joining());
  }

  private static Map<Path, String> routeFiles() throws IOException {
    Map<Path, String> texts = new HashMap<>();
    try (var files = Files.list(routes.path())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(file, Files.readString(file));
      }
    }
    return texts;
  }
}
