package io.askwire.app.markdown;

import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;

/** Makes links lead where their authors meant. */
final class LinkRepairs extends AbstractVisitor {
  private static final Pattern HOST =
      Pattern.compile("(?is)(?:[\\w-]{1,63}\\.){1,9}[a-z]{2,63}(?:[/?#].*|:\\d+(?:/.*)?)?");
  private static final Pattern ADDRESS = Pattern.compile("[\\w.+-]++@[\\w.-]++");

  private int depth;

  @Override
  public void visit(Link link) {
    link.setDestination(completed(link.getDestination()));
    depth++;
    visitChildren(link);
    depth--;
    // A bare URL in a link's text is only text.
    if (depth > 0) {
      while (link.getFirstChild() != null) {
        link.insertBefore(link.getFirstChild());
      }
      link.unlink();
    }
  }

  @Override
  public void visit(Image image) {
    image.setDestination(completed(image.getDestination()));
    depth++;
    visitChildren(image);
    depth--;
  }

  private static String completed(String destination) {
    if (HOST.matcher(destination).matches()) {
      return "https://" + destination;
    }
    return ADDRESS.matcher(destination).matches() ? "mailto:" + destination : destination;
  }
}
