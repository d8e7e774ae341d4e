package io.askwire.app.markdown;

import java.util.Set;
import org.commonmark.node.Document;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;

/** Loading an image would tell its host who reads the post, so the reader gets a link. */
record ImagesAsLinks(HtmlNodeRendererContext context) implements NodeRenderer {
  @Override
  public Set<Class<? extends Node>> getNodeTypes() {
    return Set.of(Image.class);
  }

  @Override
  public void render(Node node) {
    Image image = (Image) node;
    // Links do not nest, so inside one only the words remain.
    Node shown =
        image.getParent() instanceof Link
            ? new Document()
            : new Link(image.getDestination(), image.getTitle());
    shown.appendChild(new Text(image.getFirstChild() == null ? "Image" : "Image: "));
    while (image.getFirstChild() != null) {
      shown.appendChild(image.getFirstChild());
    }
    context.render(shown);
  }
}
