package io.askwire.router.routes;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.reflect.ReflectionObjectHandler;
import com.google.common.base.Ascii;
import com.google.common.html.HtmlEscapers;
import com.google.common.xml.XmlEscapers;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.UnaryOperator;

/**
 * Compiles a template of the routes folder. A value is escaped for the kind of file that it lands
 * in, so users' text stays text without the template's author having to think of it.
 */
record TemplateCompiler(RouteFiles files) {
  Mustache compile(String file) {
    return compile(file, new ReflectionObjectHandler());
  }

  Mustache compile(String file, ReflectionObjectHandler names) {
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

  static RouteFault located(String file, MustacheException failure) {
    String cause = Text.cause(failure).replaceFirst(" @\\[.*", "");
    TemplateContext place = failure.getContext();
    return ParsedRoute.faultIn(failure)
        .orElseGet(
            () ->
                place == null
                    ? new RouteFault(file, 1, cause)
                    : new RouteFault(place.file(), place.line(), cause));
  }

  static String kindOf(String file) {
    return Ascii.toLowerCase(com.google.common.io.Files.getFileExtension(file));
  }

  private static UnaryOperator<String> escaperFor(String file) {
    return switch (kindOf(file)) {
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
