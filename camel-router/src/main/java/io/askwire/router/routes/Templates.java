package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.reflect.ReflectionObjectHandler;
import com.google.common.base.Ascii;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.CharStreams;
import com.google.common.xml.XmlEscapers;
import io.askwire.router.aggregate.Answer;
import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.Headers;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/**
 * The steps that render Mustache templates from the routes folder. A value is escaped for the kind
 * of file that it lands in, so users' text stays text without the template's author having to think
 * of it.
 */
record Templates(RouteFiles files, UnsubscribeLinks unsubscribeLinks) {
  /** {@code mustache:FILE} makes the rendered file the body. */
  Processor mustache(String file) {
    Mustache template = compile(file, new ReflectionObjectHandler());
    return exchange ->
        exchange.getMessage().setBody(render(template, scopes(exchange.getMessage())));
  }

  /** {@code letter:NAME} makes a mail of NAME.txt and NAME.html. */
  Processor letter(String name) {
    Mustache text = compile(name + ".txt", new ReflectionObjectHandler());
    Mustache html = compile(name + ".html", new ReflectionObjectHandler());
    return exchange -> {
      Message message = exchange.getMessage();
      List<Object> scopes = scopes(message);
      message.setHeader(Headers.HTML, render(html, scopes));
      message.setBody(render(text, scopes));
    };
  }

  /** The templates that an endpoint renders; none if it is of another kind. */
  static List<String> filesOf(String uri) {
    String path = ParsedRoute.path(uri);
    return switch (ParsedRoute.scheme(uri)) {
      case "mustache" -> List.of(path);
      case "letter" -> List.of(path + ".txt", path + ".html");
      default -> List.of();
    };
  }

  /**
   * Mustache renders a misspelt name as nothing, so each is tried on the types of change, or else
   * on text.
   */
  void checkNames(String uri, Set<String> types) {
    boolean someHaveAnswers = types.stream().anyMatch(Change::hasAnswer);
    List<?> bodies =
        types.isEmpty() ? List.of("text") : types.stream().map(Templates::sample).toList();
    for (String file : filesOf(uri)) {
      for (Object body : bodies) {
        Mustache template = compile(file, new StrictNames(body, someHaveAnswers));
        try {
          render(template, scopes(body, Map.of(), "/"));
        } catch (MustacheException e) {
          throw located(file, e);
        }
      }
    }
  }

  private static Change sample(String type) {
    var answer = new Answer(1, 1, "a", "b", true, true);
    return new Change(
        "1",
        type,
        Instant.EPOCH,
        new Question(1, "a", "b", "c", List.of("d"), true),
        Change.hasAnswer(type) ? answer : null,
        1,
        "/");
  }

  private List<Object> scopes(Message message) {
    Object body = requireNonNullElse(message.getBody(), "");
    String to = message.getHeader(Headers.TO, String.class);
    String unsubscribe =
        to != null && body instanceof Change change
            ? unsubscribeLinks.of(to, change.question().id())
            : "";
    return scopes(body, message.getHeaders(), unsubscribe);
  }

  private static List<Object> scopes(Object body, Map<String, Object> headers, String unsubscribe) {
    return List.of(Map.of("body", body, "headers", headers, "unsubscribe", unsubscribe), body);
  }

  private static String render(Mustache template, List<Object> scopes) {
    var text = new StringBuilder(1024);
    template.execute(CharStreams.asWriter(text), new ArrayList<>(scopes));
    return text.toString();
  }

  private Mustache compile(String file, ReflectionObjectHandler names) {
    UnaryOperator<String> escape = escaperFor(file);
    var factory =
        new DefaultMustacheFactory(partial -> openPartial(partial, file)) {
          @Override
          public void encode(String value, Writer writer) {
            try {
              writer.write(escape.apply(value));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    factory.setObjectHandler(names);
    try {
      return factory.compile(open(file), file);
    } catch (MustacheException e) {
      throw located(file, e);
    }
  }

  private Reader openPartial(String partial, String includer) {
    try {
      return open(partial);
    } catch (IllegalArgumentException e) {
      throw new RouteFault(includer, 1, Text.cause(e));
    }
  }

  private Reader open(String file) {
    String text = files.text(file);
    if (text.isBlank()) {
      throw new RouteFault(file, 1, "the template is empty");
    }
    return new StringReader(text);
  }

  private static RouteFault located(String file, MustacheException failure) {
    String cause = Text.cause(failure).replaceFirst(" @\\[.*", "");
    TemplateContext place = failure.getContext();
    return ParsedRoute.faultIn(failure)
        .orElseGet(
            () ->
                place == null
                    ? new RouteFault(file, 1, cause)
                    : new RouteFault(place.file(), place.line(), cause));
  }

  private static UnaryOperator<String> escaperFor(String file) {
    return switch (Ascii.toLowerCase(com.google.common.io.Files.getFileExtension(file))) {
      case "txt", "md" -> UnaryOperator.identity();
      case "json" -> value -> String.valueOf(JsonStringEncoder.getInstance().quoteAsString(value));
      case "xml" -> XmlEscapers.xmlAttributeEscaper()::escape;
      case "html" -> HtmlEscapers.htmlEscaper()::escape;
      default ->
          throw new IllegalArgumentException(
              "a template ends in .txt, .md, .html, .json or .xml, which says how to escape; "
                  + file
                  + " does not");
    };
  }
}
