package io.askwire.app.dump;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What an import has done so far.
 *
 * @param orphans answers left out for want of their question
 */
record Tally(AtomicLong questions, AtomicLong answers, AtomicLong known, AtomicLong orphans) {
  Tally() {
    this(new AtomicLong(), new AtomicLong(), new AtomicLong(), new AtomicLong());
  }

  String added() {
    return count(questions, "question") + " and " + count(answers, "answer");
  }

  String summary() {
    String summary = "Imported " + added() + ".";
    if (known.get() > 0) {
      summary += " Skipped " + count(known, "post") + " imported before.";
    }
    if (orphans.get() > 0) {
      summary += " Skipped " + count(orphans, "answer") + " whose question is missing.";
    }
    return summary;
  }

  private static String count(AtomicLong number, String noun) {
    long count = number.get();
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
