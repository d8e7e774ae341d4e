package io.askwire.router;

import io.askwire.router.aggregate.AggregateStore;
import io.askwire.router.aggregate.Aggregator;
import io.askwire.router.capture.CaptureComponent;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.Preflight;
import io.askwire.router.channel.Connections;
import io.askwire.router.console.Console;
import io.askwire.router.delivery.Deliveries;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.rules.RouteFiles;
import io.askwire.router.rules.RuleRunner;
import io.askwire.router.rules.RuleSet;
import io.askwire.router.support.Database;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Processor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the pipeline together, and takes it apart in the opposite order: capture stops first. */
final class Router {
  private static final Logger log = LoggerFactory.getLogger(Router.class);

  private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

  void start(Settings settings) throws Exception {
    Clock clock = Clock.systemUTC();
    var database = new Database(settings);
    var connections = own(new Connections(settings, clock));
    var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new JvmMemoryMetrics().bindTo(meters);
    var status = new CaptureStatus(meters);
    own(new Console(settings, status, meters));

    // These three share nothing and each takes a while.
    var aggregates = CompletableFuture.supplyAsync(AggregateStore::new);
    var prepared = CompletableFuture.runAsync(connections::prepare);
    RouteFiles files = routeFiles(settings);
    RuleSet rules = own(RuleSet.load(files, settings, connections.extensions()));

    Preflight.await(database, status);
    database.migrateLedger();
    var deliveries = own(new Deliveries(database, clock, meters));
    var unused = deliveries.switchTo(rules.channels());

    AggregateStore store = own(aggregates.get());
    var runner = new RuleRunner(rules, new OutboxWriter(settings, deliveries::wake));
    var capture = new CaptureComponent(database, List.of(store, runner), status);
    Map<String, Processor> steps =
        Map.of("aggregate", new Aggregator(store, settings.publicUrl()), "rules", runner);
    prepared.completeOnTimeout(null, 2, TimeUnit.SECONDS).get(); // A dead broker holds up nothing.
    own(new CaptureRoute(files.text(RouteFiles.CAPTURE), capture, steps)).start();
  }

  void stop() {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        log.warn("{} did not stop cleanly", part.getClass().getSimpleName(), e);
      }
    }
  }

  private static RouteFiles routeFiles(Settings settings) throws IOException {
    Optional<Path> folder = settings.find("ASKWIRE_ROUTES_DIR").map(Path::of);
    if (folder.isEmpty()) {
      return RouteFiles.shipped();
    }
    if (!Files.isDirectory(folder.get())) {
      throw new StartupFault(
          "ASKWIRE_ROUTES_DIR names " + folder.get() + ", which is not a folder");
    }
    return RouteFiles.read(folder.get());
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }
}
