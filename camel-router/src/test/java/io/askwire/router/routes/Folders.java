package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import io.askwire.router.channel.Connections;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.support.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shipped routes with a test's own files, loaded as the router loads them. */
final class Folders {
  static final Path SHIPPED = Path.of("../src/main/resources/routes");
  private static final Settings SETTINGS =
      new Settings(Map.of("ASKWIRE_SMTP_URL", "smtp://127.0.0.1:1"));
  static final RuleSetLoader LOADER =
      new RuleSetLoader(
          SETTINGS,
          new Connections(SETTINGS, new UnsubscribeLinks("/", () -> "key"), Clock.systemUTC())
              .extensions());

  private Folders() {}

  static RouteFiles edited(String file, UnaryOperator<String> edit) {
    RouteFiles files = RouteFiles.read(SHIPPED);
    files.files().compute(file, (name, text) -> edit.apply(text));
    return files;
  }

  /** Adds the rule {@code a} and the HTTP channel {@code hook}. Each step is a line of YAML. */
  static RouteFiles withRule(String from, String... steps) {
    RouteFiles files = edited("a.yaml", none -> route("a", from, steps));
    files.files().put("hook.yaml", route("hook", "outbox:hook", "to: http://127.0.0.1:1/"));
    return files;
  }

  static String route(String id, String from, String... steps) {
    return "- route:\n    id: %s\n    from:\n      uri: %s\n      steps:\n".formatted(id, from)
        + Stream.of(steps).map(step -> "        - " + step + "\n").collect(Collectors.joining());
  }

  static Change asked(String text, String... tags) {
    var question = new Question(1, "a@example.com", "Title", text, List.of(tags), false);
    return new Change("1", Change.QUESTION_CREATED, Instant.EPOCH, question, null, 0, "/1");
  }
}
