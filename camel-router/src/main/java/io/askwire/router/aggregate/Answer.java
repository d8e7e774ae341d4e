package io.askwire.router.aggregate;

/**
 * An answer as of one change in the log.
 *
 * @param email the author's address, in lower case
 * @param imported true if it came from another site, in which case its insertion notifies nobody
 */
public record Answer(
    long id, long questionId, String email, String text, boolean accepted, boolean imported) {
  boolean isEditOf(Answer earlier) {
    return !email.equals(earlier.email) || !text.equals(earlier.text);
  }
}
