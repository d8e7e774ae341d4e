package io.askwire.system.faults;

import java.util.List;

/**
 * A committed change of one row, with the row as it was left, or as it last was.
 *
 * @param table {@code question} or {@code answer}
 * @param action {@code created}, {@code edited}, {@code deleted}, {@code accepted} or {@code
 *     touched}, which is any other update
 * @param title null for an answer
 */
record Change(
    String writer,
    String table,
    String action,
    long question,
    long id,
    String email,
    String title,
    String text,
    List<String> tags) {

  String type() {
    return table + "." + action;
  }
}
