package io.askwire.router.rules;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import com.google.common.base.Ascii;
import com.google.common.html.HtmlEscapers;
import com.google.common.xml.XmlEscapers;
import io.askwire.router.outbox.Headers;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/**
 * The steps that render Mustache templates from the routes folder. A value is escaped for the kind
 * of file that it lands in, so users' text stays text without the template's author having to think
 * of it.
 */
record Templates(RouteFiles files) {
  /** {@code mustache:FILE} makes the rendered file the body. */
  Processor mustache(String file) {
    Mustache template = compile(file);
    return exchange -> exchange.getMessage().setBody(render(template, exchange.getMessage()));
  }

  /** {@code letter:NAME} makes a mail of NAME.txt and NAME.html. */
  Processor letter(String name) {
    Mustache text = compile(name + ".txt");
    Mustache html = compile(name + ".html");
    return exchange -> {
      Message message = exchange.getMessage();
      message.setHeader(Headers.HTML, render(html, message));
      message.setBody(render(text, message));
    };
  }

  private static String render(Mustache template, Message message) {
    Object body = requireNonNullElse(message.getBody(), "");
    List<Object> scopes =
        new ArrayList<>(List.of(Map.of("body", body, "headers", message.getHeaders()), body));
    return template.execute(new StringWriter(), scopes).toString();
  }

  private Mustache compile(String file) {
    UnaryOperator<String> escape = escaperFor(file);
    var factory =
        new DefaultMustacheFactory(name -> new StringReader(files.text(name))) {
          @Override
          public void encode(String value, Writer writer) {
            try {
              writer.write(escape.apply(value));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    return factory.compile(new StringReader(files.text(file)), file);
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
