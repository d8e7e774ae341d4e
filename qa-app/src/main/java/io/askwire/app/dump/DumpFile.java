package io.askwire.app.dump;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads a Posts.xml in batches of bounded size. */
final class DumpFile implements AutoCloseable {
  private static final int BATCH_POSTS = 1_000;
  private static final int BATCH_CHARACTERS = 2_000_000;
  private static final int MAX_ATTRIBUTE = 1_000_000;

  private final Path path;
  private final FileChannel file;
  private final XMLStreamReader xml;

  DumpFile(Path path) throws IOException {
    this.path = path;
    file = FileChannel.open(path);
    try {
      xml = parsers().createXMLStreamReader(Channels.newInputStream(file));
    } catch (XMLStreamException broken) {
      file.close();
      throw fault(1, broken);
    }
  }

  /** The JDK's parser counts each escaped character against a limit, which a large dump passes. */
  private static XMLInputFactory parsers() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, MAX_ATTRIBUTE);
    // Posts quote terminal output, control characters included.
    factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
    return factory;
  }

  /** Empty at the end of the file. */
  List<DumpPost> nextBatch() {
    List<DumpPost> batch = new ArrayList<>();
    Set<Long> ids = new HashSet<>();
    int characters = 0;
    try {
      while (batch.size() < BATCH_POSTS && characters < BATCH_CHARACTERS && xml.hasNext()) {
        DumpPost post = xml.next() == XMLStreamConstants.START_ELEMENT ? element() : null;
        if (post != null) {
          if (!ids.add(post.id())) {
            throw new XMLStreamException("an earlier row has the Id " + post.id() + " too");
          }
          batch.add(post);
          characters += post.html().length();
        }
      }
    } catch (XMLStreamException broken) {
      Location at = Optional.ofNullable(broken.getLocation()).orElseGet(xml::getLocation);
      throw fault(at.getLineNumber(), broken);
    }
    return batch;
  }

  double shareRead() throws IOException {
    return (double) file.position() / file.size();
  }

  private @Nullable DumpPost element() throws XMLStreamException {
    return switch (xml.getLocalName()) {
      case "posts" -> null;
      case "row" -> new Row(xml).post().orElse(null);
      default ->
          throw new XMLStreamException(
              "found <%s>, where a dump's Posts.xml has only <posts> and <row>"
                  .formatted(xml.getLocalName()));
    };
  }

  private CannotImport fault(int line, XMLStreamException broken) {
    String cause = String.valueOf(broken.getMessage()).lines().findFirst().orElse("");
    // Bytes are decoded ahead of the parser.
    String place = broken.getCause() instanceof IOException ? "at or after line" : "line";
    return new CannotImport("%s, %s %s: %s".formatted(path, place, line, cause));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
