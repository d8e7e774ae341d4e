package io.askwire.app.dump;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Writes a run of HTML text as Markdown, with a line feed for each {@code br}. */
final class Inlines {
  private static final Pattern ABSOLUTE = Pattern.compile("(?i)(https?://|ftp://|mailto:).+");
  private static final String PLAIN = "0123456789+-";
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
  private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋";

  private final StringBuilder out = new StringBuilder();

  private Inlines() {}

  static String of(List<Node> nodes) {
    Inlines run = new Inlines();
    nodes.forEach(run::write);
    return run.out.toString();
  }

  /** More backticks than any run of them in the code. */
  static String fence(String code, int atLeast) {
    int length = atLeast;
    for (int i = 0, run = 0; i < code.length(); i++) {
      run = code.charAt(i) == '`' ? run + 1 : 0;
      length = Math.max(length, run + 1);
    }
    return "`".repeat(length);
  }

  private void write(Node node) {
    if (node instanceof TextNode text) {
      escape(text.getWholeText());
    } else if (node instanceof Element element) {
      switch (element.normalName()) {
        case "br" -> out.append('\n');
        case "em", "i" -> emphasise(element, "*");
        case "strong", "b" -> emphasise(element, "**");
        case "strike", "s", "del" -> emphasise(element, "~~");
        case "code", "kbd" -> code(element.text());
        case "a" -> link("[", of(element.childNodes()), element.attr("href"));
        case "img" ->
            link("![", of(List.of(new TextNode(element.attr("alt")))), element.attr("src"));
        case "sup" -> shift(element, RAISED);
        case "sub" -> shift(element, LOWERED);
        default -> {
          escape(element.isBlock() ? " " : "");
          element.childNodes().forEach(this::write);
          escape(element.isBlock() ? " " : "");
        }
      }
    }
  }

  private void escape(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      char next = i + 1 < text.length() ? text.charAt(i + 1) : '?';
      boolean special =
          switch (c) {
            case '\\', '*', '`', '[', ']', '~', '|' -> true;
            case '_' -> !Character.isLetterOrDigit(last()) || !Character.isLetterOrDigit(next);
            case '<', '&' -> next != ' ';
            default -> false;
          };
      if (c > ' ') {
        (special ? out.append('\\') : out).append(c);
      } else if (last() != ' ') {
        out.append(' ');
      }
    }
  }

  /** Where Markdown would show the marks and not obey them, the text stays plain. */
  private void emphasise(Element element, String mark) {
    String all = of(element.childNodes());
    int start = 0;
    int end = all.length();
    while (start < end && isSpace(all.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(all.charAt(end - 1))) {
      end--;
    }
    out.append(all, 0, start);
    Node following = element.nextSibling();
    String after = all.substring(end) + (following == null ? "" : firstText(following)) + " ";
    boolean obeyed =
        start < end
            && last() != mark.charAt(0)
            && flanks(all.charAt(start), last())
            && flanks(all.charAt(end - 1), after.charAt(0));
    String around = obeyed ? mark : "";
    out.append(around).append(all, start, end).append(around).append(all, end, all.length());
  }

  private static String firstText(Node node) {
    return node instanceof TextNode text ? text.getWholeText() : node.nameIs("br") ? "" : "a";
  }

  private static boolean flanks(char inside, char outside) {
    return Character.isLetterOrDigit(inside) || !Character.isLetterOrDigit(outside);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private void code(String code) {
    if (!code.isEmpty()) {
      String fence = fence(code, 1);
      String pad = fence.length() > 1 ? " " : "";
      out.append(last() == '`' ? " " : "").append(fence + pad + code + pad + fence);
    }
  }

  /**
   * A relative link leads into the dump's site, whose address is unknown, so only its text stays.
   */
  private void link(String opening, String label, String target) {
    String url = target.strip().replaceFirst("^//", "https://");
    if (!ABSOLUTE.matcher(url).matches()) {
      out.append(label);
      return;
    }
    if (last() == '!') {
      out.insert(out.length() - 1, '\\');
    }
    url = url.replace(" ", "%20").replace("\\", "%5C").replace("(", "%28").replace(")", "%29");
    out.append(opening).append(label.replace('\n', ' ')).append("](").append(url).append(')');
  }

  /** Run together, 10 to the 3rd would read as 103. */
  private void shift(Element element, String shifted) {
    String text = element.text();
    if (element.childrenSize() == 0 && text.chars().allMatch(c -> PLAIN.indexOf(c) >= 0)) {
      text.chars().forEach(c -> out.append(shifted.charAt(PLAIN.indexOf(c))));
      return;
    }
    if (shifted.equals(RAISED)
        && Character.isLetterOrDigit(last())
        && !text.matches("st|nd|rd|th")) {
      out.append('^');
    }
    element.childNodes().forEach(this::write);
  }

  private char last() {
    return out.isEmpty() ? '\n' : out.charAt(out.length() - 1);
  }
}
