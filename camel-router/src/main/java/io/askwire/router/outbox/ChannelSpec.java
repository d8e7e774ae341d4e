package io.askwire.router.outbox;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.askwire.router.support.Settings;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * A channel as its route declares it, in {@code from: outbox:NAME}.
 *
 * @param ordered whether messages about one question go in commit order; true by default
 * @param concurrency how many messages are sent at once; 8 by default
 * @param rate null by default, for no limit
 * @param requires the settings without which the channel cannot deliver
 */
public record ChannelSpec(
    String name,
    Medium medium,
    boolean ordered,
    int concurrency,
    @Nullable Rate rate,
    List<String> requires) {
  public static final String SCHEME = "outbox";

  /** The most messages that are taken and not yet settled, and so the most that a crash repeats. */
  public static final int WINDOW = 64;

  public enum Availability {
    CONFIGURED,
    /** Stores messages only if it was configured before. */
    SETTING_MISSING,
    OFF
  }

  public static ChannelSpec parse(String uri, Medium medium) throws URISyntaxException {
    Map<String, Object> options =
        new HashMap<>(URISupport.parseQuery(URISupport.extractQuery(uri)));
    String ordered = take(options, "ordered", "true");
    Integer concurrency = Ints.tryParse(take(options, "concurrency", "8"));
    Object rate = options.remove("rate");
    List<String> requires =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToList(take(options, "requires", ""));
    if (!options.isEmpty()) {
      throw new IllegalArgumentException(
          "a channel takes ordered, concurrency, rate and requires, not " + options.keySet());
    }
    if (!ordered.matches("(?i)true|false")) {
      throw new IllegalArgumentException("ordered must be true or false");
    }
    if (concurrency == null || concurrency < 1 || concurrency > WINDOW) {
      throw new IllegalArgumentException("concurrency must be a number from 1 to " + WINDOW);
    }
    return new ChannelSpec(
        nameIn(uri),
        medium,
        Boolean.parseBoolean(ordered),
        concurrency,
        rate == null ? null : Rate.parse(rate.toString()),
        requires);
  }

  /** Whether only one router at a time may send, so that it sees every message go. */
  public boolean needsOneSender() {
    return ordered || rate != null;
  }

  private static String nameIn(String uri) {
    String name = URISupport.stripQuery(uri).replaceFirst("^" + SCHEME + ":(//)?", "");
    if (!name.matches("[\\w-]+")) {
      throw new IllegalArgumentException(
          "a channel's name is made of letters, digits, - and _, unlike '" + name + "'");
    }
    return name;
  }

  public Availability availability(Settings settings) {
    if (requires.stream().anyMatch(settings::isOff)) {
      return Availability.OFF;
    }
    return missingSettings(settings).isEmpty()
        ? Availability.CONFIGURED
        : Availability.SETTING_MISSING;
  }

  public List<String> missingSettings(Settings settings) {
    return requires.stream().filter(name -> settings.find(name).isEmpty()).toList();
  }

  private static String take(Map<String, Object> options, String name, String fallback) {
    return requireNonNullElse(options.remove(name), fallback).toString();
  }
}
