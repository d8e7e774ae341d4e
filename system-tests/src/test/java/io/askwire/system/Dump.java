package io.askwire.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;

/** The questions and answers in a Stack Exchange Posts.xml. */
final class Dump {
  record Post(String email, String title, String text) {}

  record Topic(Post question, List<Post> answers) {}

  private Dump() {}

  static List<Topic> read(Path file) throws IOException, XMLStreamException {
    var questions = new LinkedHashMap<String, Post>();
    var answers = new HashMap<String, List<Post>>();
    try (var in = Files.newInputStream(file)) {
      var factory = XMLInputFactory.newFactory();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      var xml = factory.createXMLStreamReader(in);
      Function<String, String> field =
          name -> Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          // Dumps carry no addresses.
          var post =
              new Post(
                  "user" + field.apply("OwnerUserId") + "@example.com",
                  field.apply("Title"),
                  field.apply("Body"));
          switch (field.apply("PostTypeId")) {
            case "1" -> questions.put(field.apply("Id"), post);
            case "2" ->
                answers.computeIfAbsent(field.apply("ParentId"), id -> new ArrayList<>()).add(post);
            default -> {}
          }
        }
      }
    }
    return questions.entrySet().stream()
        .map(entry -> new Topic(entry.getValue(), answers.getOrDefault(entry.getKey(), List.of())))
        .toList();
  }
}
