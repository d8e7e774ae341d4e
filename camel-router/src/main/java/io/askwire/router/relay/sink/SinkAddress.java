package io.askwire.router.relay.sink;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The URL in {@code --to}, with the sink's options. No error repeats it, since it may hold a
 * password.
 *
 * @param options from the URL's query, except for HTTP, and from {@code --sink-property}
 */
public record SinkAddress(String scheme, String text, Map<String, String> options) {
  private static final Pattern FORM =
      Pattern.compile("(?is)(amqps?|rabbitmq-stream(?:\\+tls)?|nats|tls|kafka|https?|file):(.+)");

  public static SinkAddress parse(String url, Map<String, String> properties) {
    Matcher form = FORM.matcher(url.strip());
    if (!form.matches()) {
      throw new StartupFault(
          "--to must start with amqp://, amqps://, rabbitmq-stream://, rabbitmq-stream+tls://, nats://, tls://, kafka://, http://, https:// or file:");
    }
    String scheme = Ascii.toLowerCase(form.group(1));
    List<String> parts =
        Splitter.on('?').limit(scheme.matches("https?|file") ? 1 : 2).splitToList(form.group(2));
    Map<String, String> options = new TreeMap<>();
    for (String pair :
        Splitter.on('&').omitEmptyStrings().split(parts.size() > 1 ? parts.get(1) : "")) {
      List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
      options.put(
          Text.percentDecoded(sides.get(0)),
          sides.size() > 1 ? Text.percentDecoded(sides.get(1)) : "");
    }
    options.putAll(properties);
    return new SinkAddress(scheme, scheme + ":" + parts.get(0), options);
  }

  /** A word for the kind of sink, which is part of a relay's default name. */
  public String kind() {
    return switch (scheme) {
      case "amqps" -> "amqp";
      case "rabbitmq-stream", "rabbitmq-stream+tls" -> "stream";
      case "tls" -> "nats";
      case "https" -> "http";
      default -> scheme;
    };
  }

  public Sink sink(String relay, String prefix) {
    return switch (kind()) {
      case "amqp" -> new AmqpSink(this);
      case "stream" -> new StreamSink(this, relay);
      case "nats" -> new NatsSink(this, prefix);
      case "kafka" -> new KafkaSink(this);
      case "http" -> new HttpSink(this);
      default -> new FileSink(this);
    };
  }

  URI uri() {
    return Settings.parseUrl("--to", text, scheme);
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  /** Refuses an option whose name does not match. */
  void allowOnly(String names) {
    options.keySet().stream()
        .filter(name -> !name.matches(names))
        .findFirst()
        .ifPresent(
            name -> {
              throw new StartupFault(
                  "the %s sink has no option %s; see docs/relay.md".formatted(kind(), name));
            });
  }

  @Override
  public String toString() {
    return kind();
  }
}
