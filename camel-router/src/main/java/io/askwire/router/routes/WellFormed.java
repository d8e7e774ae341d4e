package io.askwire.router.routes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Json;
import io.askwire.router.support.Text;
import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;

/** A template's sections can make text that is not of the kind that its file's name promises. */
final class WellFormed {
  private static final ObjectReader JSON =
      Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private WellFormed() {}

  /** Returns the text, or throws: sending it again could not help. */
  static String require(String file, String text) {
    String kind = TemplateCompiler.kindOf(file);
    try {
      if (kind.equals("json")) {
        JSON.readTree(text);
      } else if (kind.equals("xml")) {
        readXml(text);
      }
      return text;
    } catch (JsonProcessingException e) {
      throw malformed(file, "JSON", e.getOriginalMessage());
    } catch (XMLStreamException e) {
      throw malformed(file, "XML", Text.cause(e));
    }
  }

  private static void readXml(String text) throws XMLStreamException {
    var factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    var reader = factory.createXMLStreamReader(new StringReader(text));
    while (reader.hasNext()) {
      reader.next();
    }
  }

  private static Undelivered malformed(String file, String kind, String cause) {
    return new Undelivered(
        new Outcome.Refused(file + " has rendered invalid " + kind + ": " + cause));
  }
}
