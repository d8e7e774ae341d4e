package io.askwire.app.dump;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * Turns a post's HTML back into Markdown, so that it is shown, edited and searched as any other.
 */
final class Blocks {
  /** Matches where a backslash keeps a line from opening a heading, a quote, a list or a rule. */
  private static final Pattern OPENS_BLOCK =
      Pattern.compile("^(?=[#>+=-])|^\\d{1,9}(?=[.)](?: |$))");

  private Blocks() {}

  static String markdownOf(String html) {
    return within(Jsoup.parseBodyFragment(html).body());
  }

  private static String within(Element parent) {
    List<String> blocks = new ArrayList<>();
    List<Node> run = new ArrayList<>();
    for (Node child : parent.childNodes()) {
      if (child instanceof Element element && isBlock(element)) {
        blocks.add(paragraph(run));
        blocks.add(block(element));
        run.clear();
      } else {
        run.add(child);
      }
    }
    blocks.add(paragraph(run));
    return blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n"));
  }

  private static boolean isBlock(Element element) {
    return switch (element.normalName()) {
      case "br", "del", "ins" -> false;
      default -> element.isBlock();
    };
  }

  private static String block(Element element) {
    return switch (element.normalName()) {
      case "h1", "h2", "h3", "h4", "h5", "h6" ->
          "#".repeat(element.normalName().charAt(1) - '0') + " " + line(element);
      case "blockquote" -> within(element).lines().map(line -> "> " + line).collect(joining("\n"));
      case "ul", "ol" -> list(element);
      case "pre" -> code(element.wholeText());
      case "table" -> table(element);
      case "hr" -> "---";
      default -> within(element);
    };
  }

  private static String paragraph(List<Node> run) {
    return Inlines.of(run)
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .map(Blocks::asText)
        .collect(joining("  \n"));
  }

  private static String asText(String line) {
    return Character.isLetter(line.charAt(0))
        ? line
        : OPENS_BLOCK.matcher(line).replaceFirst("$0\\\\");
  }

  private static String line(Element element) {
    return Inlines.of(element.childNodes()).replace('\n', ' ').strip();
  }

  private static String list(Element list) {
    if (!list.textNodes().stream().allMatch(TextNode::isBlank)) {
      return within(list); // People use a list without items to indent.
    }
    int number = list.attr("start").matches("\\d{1,8}") ? Integer.parseInt(list.attr("start")) : 1;
    List<String> items = new ArrayList<>();
    for (Element item : list.children()) {
      String marker = list.nameIs("ol") ? number++ + ". " : "- ";
      items.add(marker + block(item).replace("\n", "\n" + " ".repeat(marker.length())));
    }
    return String.join("\n", items);
  }

  private static String code(String code) {
    String fence = Inlines.fence(code, 3);
    return fence + "\n" + code.stripTrailing() + "\n" + fence;
  }

  private static String table(Element table) {
    List<List<String>> rows = new ArrayList<>();
    for (Element row : table.select("> * > tr")) {
      rows.add(row.children().stream().map(Blocks::cell).toList());
    }
    if (rows.isEmpty()) {
      return within(table);
    }
    // Cells beyond the header's would not be shown.
    int width = rows.stream().mapToInt(List::size).max().orElseThrow();
    List<String> header = new ArrayList<>(rows.get(0));
    header.addAll(Collections.nCopies(width - header.size(), ""));
    rows.set(0, header);
    rows.add(1, Collections.nCopies(width, "---"));
    return rows.stream().map(row -> "| " + String.join(" | ", row) + " |").collect(joining("\n"));
  }

  /** In a table, a bar needs its backslash even within code. */
  private static String cell(Element cell) {
    return line(cell).replace("\\|", "|").replace("|", "\\|");
  }
}
