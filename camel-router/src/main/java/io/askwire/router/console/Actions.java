package io.askwire.router.console;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import io.askwire.router.rules.ParkedChanges;
import io.askwire.router.status.Controls;
import io.askwire.router.support.Text;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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
          "(?s)/(channels|messages|rules|parked-changes)/(.+)/(retry|discard|pause|resume)");
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  /** A retried message is taken up within a second. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  /**
   * To how many it was done.
   *
   * @param notice for a page, and may take a moment; empty where the page itself shows the result
   */
  record Result(String action, int done, int failed, Supplier<Optional<Notice>> notice) {}

  Result perform(String path) {
    Matcher parts = PATH.matcher(path);
    if (!parts.matches()) {
      throw new Refusal(404, "There is no such action.");
    }
    String kind = parts.group(1);
    String name = parts.group(2);
    String action = parts.group(3);
    boolean single = kind.matches("messages|parked-changes");
    Long id = single ? Longs.tryParse(name) : null;
    String owner = single ? null : name;

    Result result =
        switch (kind + " " + action) {
          case "channels pause", "channels resume" -> pause(name, action);
          case "channels retry", "messages retry" -> retry(new Controls.Selection(id, owner));
          case "channels discard", "messages discard" ->
              discarded(controls.discard(new Controls.Selection(id, owner)), "message");
          case "rules retry", "parked-changes retry" ->
              rerun(new ParkedChanges.Selection(id, owner));
          case "rules discard", "parked-changes discard" ->
              discarded(rules().discard(new ParkedChanges.Selection(id, owner)), "change");
          default -> throw new Refusal(404, "There is no such action.");
        };
    log.info(
        "From the console: {} {} {}, {} done", action, kind, Text.oneLine(name), result.done());
    if (result.done() + result.failed() > 0) {
      return result;
    }
    if (single) {
      throw new Refusal(404, "That is not parked, or no longer.");
    }
    return new Result(
        action, 0, 0, () -> Optional.of(Notice.nothingDone("Nothing is parked there.")));
  }

  private Result pause(String channel, String action) {
    if (controls.pause(channel, action.equals("pause")) == 0) {
      throw new Refusal(404, "No such channel is in use.");
    }
    return new Result(action, 1, 0, Optional::empty);
  }

  private Result retry(Controls.Selection selection) {
    List<Long> messages = controls.retry(selection);
    return new Result(
        "retry", messages.size(), 0, () -> Optional.of(Notice.ofRetry(awaitAttempts(messages))));
  }

  private Map<String, Long> awaitAttempts(List<Long> messages) {
    Stopwatch waited = Stopwatch.createStarted();
    Map<String, Long> states;
    do {
      Uninterruptibles.sleepUninterruptibly(LOOK_EVERY);
      states = controls.countByState(messages);
    } while (states.containsKey("waiting") && waited.elapsed().compareTo(LONGEST_WAIT) < 0);
    return states;
  }

  private Result rerun(ParkedChanges.Selection selection) {
    ParkedChanges.Tally tally = rules().retry(selection);
    return new Result(
        "retry", tally.done(), tally.errors().size(), () -> Optional.of(Notice.ofRerun(tally)));
  }

  private static Result discarded(int count, String noun) {
    return new Result("discard", count, 0, () -> Optional.of(Notice.ofDiscard(count, noun)));
  }

  private ParkedChanges rules() {
    if (parkedChanges == null) {
      throw new Refusal(404, "A relay has no rules.");
    }
    return parkedChanges;
  }
}
