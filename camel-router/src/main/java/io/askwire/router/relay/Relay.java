package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.askwire.router.capture.CaptureComponent;
import io.askwire.router.capture.CaptureRoute;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.Preflight;
import io.askwire.router.console.Actions;
import io.askwire.router.console.Console;
import io.askwire.router.console.Site;
import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.relay.sink.Sink;
import io.askwire.router.relay.sink.SinkAddress;
import io.askwire.router.status.Metrics;
import io.askwire.router.status.Overview;
import io.askwire.router.support.Database;
import io.askwire.router.support.Parts;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.StopSignal;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/** Puts one relay together. */
public record Relay(
    Settings settings, RelayOptions options, Clock clock, PrometheusMeterRegistry meters) {
  private static final Pattern DETACHING =
      Pattern.compile(
          "(?m)^[^#]*?\\b(seda(?=:)|(?:wireTap|aggregate|resequence|threads)(?=\\s*:)|parallelProcessing(?=\\W+true))");

  static String captureName(String relay) {
    return "askwire_relay_" + relay;
  }

  public void start(Parts parts) throws Exception {
    Map<String, String> connector = options.connectorProperties();
    TablePatterns patterns = options.tables();
    SinkAddress address = options.sink();
    String name = options.findName().orElseThrow();
    String yaml = route();
    var database = new Database(settings, "relay");
    var status = new CaptureStatus(meters, clock);
    var notes = new Notes();
    var health = new ChannelHealth(name, clock, meters);
    var parked = new ParkedEvents(name);
    var controls = new RelayControls(database, name);
    Sink sink = parts.own(address.sink(name, options.prefix()));
    var stop = new StopSignal();
    var publisher = new Publisher(sink, parked, health, stop);
    var step = new SinkStep(publisher, !options.withoutSchema, connector, notes, status);

    Supplier<Overview> overviews =
        new RelayObserver(name, database, status, health, parked, notes, clock.instant())::overview;
    var site = new Site(overviews, controls, new Actions(controls, null), null, clock);
    parts.own(new Console(settings, status, new Metrics(meters, overviews, clock), site));

    Preflight.await(database, status);
    try (Handle session = database.open()) {
      new StartChecks(session, name, options, notes).run();
    }
    database.migrate(RelayTables.SCHEMA, "relay-ledger");
    var tables = new RelayTables(name, options.job(), patterns, notes);
    var capture =
        new CaptureComponent(
            database,
            route -> {
              route.setName(captureName(name));
              connector.forEach(route.getAdditionalProperties()::putIfAbsent);
              return tables;
            },
            List.of(step, publisher),
            status);
    parts
        .own(
            new CaptureRoute(
                options.route == null ? "relay.yaml" : options.route.toString(),
                yaml,
                capture,
                Map.of("sink", step),
                List.of()))
        .start();
    parts.own(stop::raise);
  }

  private String route() throws IOException {
    if (options.route == null) {
      return Resources.toString(Resources.getResource("relay.yaml"), UTF_8);
    }
    if (!Files.isRegularFile(options.route)) {
      throw new StartupFault("--route names " + options.route + ", which is not a file");
    }
    String yaml;
    try {
      yaml = Files.readString(options.route);
    } catch (MalformedInputException e) {
      throw new StartupFault(options.route + " is not UTF-8; save it in that encoding");
    }
    // Without these the checkpoint would move on while nothing is sent.
    if (!yaml.contains(CaptureComponent.SCHEME + ":")
        || !Pattern.compile("(?m)^[^#]*ref:\\s*[\"']?sink\\b").matcher(yaml).find()) {
      throw new StartupFault(
          options.route
              + " must start from debezium-postgres: and have the step process: {ref: sink}");
    }
    // These would hand a row on after its batch has committed, or from another thread.
    Matcher detached = DETACHING.matcher(yaml);
    if (detached.find()) {
      throw new StartupFault(
          "%s uses %s, with which the checkpoint could pass a row that is not sent"
              .formatted(options.route, detached.group(1)));
    }
    return yaml;
  }
}
