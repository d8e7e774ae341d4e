package io.askwire.router.console;

import com.google.common.primitives.Longs;
import io.askwire.router.rules.ParkedChanges;
import io.askwire.router.rules.ParkedChanges.Tally;
import io.askwire.router.status.Controls;
import io.askwire.router.support.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The console's POSTs, such as {@code /channels/mail/pause}. Pages and the API share them. */
public record Actions(Controls controls, @Nullable ParkedChanges parkedChanges) {
  private static final Logger log = LoggerFactory.getLogger(Actions.class);
  private static final Pattern PATH =
      Pattern.compile(
          "/(channels|messages|rules|parked-changes)/(.+)/(retry|discard|pause|resume)");

  /** Names what was done, and to how many. */
  record Result(String action, int done, int failed) {}

  Result perform(String path) {
    Matcher parts = PATH.matcher(path);
    if (!parts.matches()) {
      throw new Refusal(404, "There is no such action.");
    }
    String kind = parts.group(1);
    String name = parts.group(2);
    String action = parts.group(3);
    Long id = Longs.tryParse(name);
    Tally tally =
        switch (kind + " " + action) {
          case "channels pause" -> one(controls.pause(name, true), "No such channel is in use.");
          case "channels resume" -> one(controls.pause(name, false), "No such channel is in use.");
          case "channels retry" -> new Tally(controls.retry(new Controls.Selection(null, name)), 0);
          case "channels discard" ->
              new Tally(controls.discard(new Controls.Selection(null, name)), 0);
          case "messages retry" ->
              one(controls.retry(new Controls.Selection(id, null)), "No such message is parked.");
          case "messages discard" ->
              one(controls.discard(new Controls.Selection(id, null)), "No such message is parked.");
          case "rules retry" -> rules().retry(new ParkedChanges.Selection(null, name));
          case "rules discard" -> rules().discard(new ParkedChanges.Selection(null, name));
          case "parked-changes retry" -> one(rules().retry(new ParkedChanges.Selection(id, null)));
          case "parked-changes discard" ->
              one(rules().discard(new ParkedChanges.Selection(id, null)));
          default -> throw new Refusal(404, "There is no such action.");
        };
    log.info("From the console: {} {} {}, {} done", action, kind, Text.oneLine(name), tally.done());
    return new Result(action, tally.done(), tally.failed());
  }

  private ParkedChanges rules() {
    if (parkedChanges == null) {
      throw new Refusal(404, "A relay has no rules.");
    }
    return parkedChanges;
  }

  private static Tally one(int done, String otherwise) {
    if (done == 0) {
      throw new Refusal(404, otherwise);
    }
    return new Tally(done, 0);
  }

  private static Tally one(Tally tally) {
    return tally.failed() > 0 ? tally : one(tally.done(), "No such change is parked.");
  }
}
