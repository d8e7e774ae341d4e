package io.askwire.router.aggregate;

import io.askwire.router.support.Json;
import java.util.List;
import org.infinispan.protostream.annotations.Proto;

/**
 * A question as of one change in the log.
 *
 * @param email the author's address, in lower case
 * @param title the title that was given, or else the text's first line
 * @param imported true if it came from another site, in which case its insertion notifies nobody
 */
@Proto
public record Question(
    long id, String email, String title, String text, List<String> tags, boolean imported) {
  /** For a template, which cannot put commas between a list's items. */
  public String tagsAsJson() {
    return Json.write(tags);
  }

  boolean isEditOf(Question earlier) {
    return !email.equals(earlier.email)
        || !title.equals(earlier.title)
        || !text.equals(earlier.text);
  }
}
