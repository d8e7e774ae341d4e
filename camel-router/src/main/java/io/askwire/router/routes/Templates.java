package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import com.github.mustachejava.Mustache;
import com.google.common.io.CharStreams;
import io.askwire.router.aggregate.Change;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.Headers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/** The steps that render Mustache templates from the routes folder. */
record Templates(TemplateCompiler compiler, UnsubscribeLinks unsubscribeLinks) {
  /** {@code mustache:FILE} makes the rendered file the body. */
  Processor mustache(String file) {
    Mustache template = compiler.compile(file);
    return exchange ->
        exchange
            .getMessage()
            .setBody(WellFormed.require(file, render(template, scopes(exchange.getMessage()))));
  }

  /** {@code letter:NAME} makes a mail of NAME.txt and NAME.html. */
  Processor letter(String name) {
    Mustache text = compiler.compile(name + ".txt");
    Mustache html = compiler.compile(name + ".html");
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

  private List<Object> scopes(Message message) {
    Object body = requireNonNullElse(message.getBody(), "");
    String to = message.getHeader(Headers.TO, String.class);
    String unsubscribe =
        to != null && body instanceof Change change
            ? unsubscribeLinks.of(
                to, change.question().id(), Headers.tagsBehind(message, change.question().tags()))
            : "";
    return scopes(body, message.getHeaders(), message.getExchange().getVariables(), unsubscribe);
  }

  static List<Object> scopes(
      Object body, Map<String, Object> headers, Map<String, Object> variables, String unsubscribe) {
    return List.of(
        Map.of(
            "body", body, "headers", headers, "variables", variables, "unsubscribe", unsubscribe),
        body);
  }

  static String render(Mustache template, List<Object> scopes) {
    var text = new StringBuilder(1024);
    template.execute(CharStreams.asWriter(text), new ArrayList<>(scopes));
    return text.toString();
  }
}
