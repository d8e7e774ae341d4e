package io.askwire.router.routes;

import com.google.common.base.Throwables;
import io.askwire.router.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Reads route files with Camel's YAML loader, one at a time, so that each route keeps its file. */
final class RouteParser {
  private static final Pattern NOT_APPLIED =
      Pattern.compile("(?m)^- +(?!(?:route|from|beans):)(\\w+):");
  private static final int MOST_LINES_SEARCHED = 300;

  private RouteParser() {}

  /**
   * The routes are returned, not left in the context: there a repeated id would replace a route in
   * silence.
   */
  static List<ParsedRoute> parse(CamelContext context, RouteFiles files, List<String> names) {
    Map<String, ParsedRoute> routes = new LinkedHashMap<>();
    for (String file : names) {
      for (RouteDefinition definition : definitionsIn(context, file, files.text(file))) {
        var route = new ParsedRoute(file, definition);
        ParsedRoute earlier = routes.putIfAbsent(route.id(), route);
        if (earlier != null) {
          throw new RouteFault(
              file,
              lineOfId(files.text(file), route.id()),
              "the route id " + route.id() + " is already used in " + earlier.file());
        }
      }
    }
    return List.copyOf(routes.values());
  }

  private static List<RouteDefinition> definitionsIn(
      CamelContext context, String file, String yaml) {
    List<RouteDefinition> definitions;
    try {
      definitions = yaml.isBlank() ? List.of() : load(context, file, yaml);
    } catch (Exception e) {
      throw located(context, file, yaml, e);
    }
    Matcher ignored = NOT_APPLIED.matcher(yaml);
    if (ignored.find()) {
      throw new RouteFault(
          file,
          (int) yaml.substring(0, ignored.end()).lines().count(),
          "a file holds routes and beans, not " + ignored.group(1));
    }
    // An editor empties a file before it writes it, and that must not switch a rule off.
    if (definitions.isEmpty()) {
      throw new RouteFault(
          file,
          1,
          "is empty, or all comments; to do without it, delete it or end its name in .off");
    }
    for (RouteDefinition definition : definitions) {
      if (definition.getInput() == null) {
        throw new RouteFault(file, definition.getLineNumber(), "the route has no from");
      }
      if (definition.getId() == null) {
        definition.id(com.google.common.io.Files.getNameWithoutExtension(file));
      }
    }
    return definitions;
  }

  private static List<RouteDefinition> load(CamelContext context, String file, String yaml)
      throws Exception {
    // Camel picks its loader by the exact ending.
    var resource = ResourceHelper.fromString(file.replace('.', '-') + ".yaml", yaml);
    List<RouteDefinition> definitions = new ArrayList<>();
    for (var builder : PluginHelper.getRoutesLoader(context).findRoutesBuilders(resource)) {
      definitions.addAll(((RouteBuilder) builder).configureRoutes(context).getRoutes());
    }
    return definitions;
  }

  private static RouteFault located(
      CamelContext context, String file, String yaml, Exception failure) {
    Throwable root = Throwables.getRootCause(failure);
    if (root instanceof MarkedYamlEngineException marked && marked.getProblemMark().isPresent()) {
      return new RouteFault(
          file, marked.getProblemMark().get().getLine() + 1, plainly(marked.getProblem()));
    }
    String cause = Text.cause(failure);
    return new RouteFault(
        file,
        firstLineThatFailsWith(cause, context, file, yaml.lines().toList()),
        root instanceof UnsupportedOperationException
            ? "this step takes keys below it, not a value"
            : cause);
  }

  /**
   * Some of Camel's failures have no place, so lines are taken off the end until the failure goes.
   */
  private static int firstLineThatFailsWith(
      String cause, CamelContext context, String file, List<String> lines) {
    int line = Math.min(lines.size(), MOST_LINES_SEARCHED);
    while (line > 1 && failsWith(cause, context, file, lines.subList(0, line - 1))) {
      line--;
    }
    return line;
  }

  private static boolean failsWith(
      String cause, CamelContext context, String file, List<String> lines) {
    try {
      load(context, file, String.join("\n", lines));
      return false;
    } catch (Exception e) {
      return Text.cause(e).equals(cause);
    }
  }

  private static String plainly(String problem) {
    return problem
        .replace("Unknown node id: ", "there is no step or key ")
        .replace("Unsupported field: ", "there is no key ");
  }

  private static int lineOfId(String yaml, String id) {
    List<String> lines = yaml.lines().toList();
    return IntStream.range(0, lines.size())
            .filter(
                index ->
                    lines.get(index).matches(".*\\bid:\\s*[\"']?" + Pattern.quote(id) + "\\b.*"))
            .max()
            .orElse(0)
        + 1;
  }
}
