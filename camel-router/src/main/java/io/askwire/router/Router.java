package io.askwire.router;

import io.askwire.router.aggregate.AggregateStore;
import io.askwire.router.aggregate.Aggregator;
import io.askwire.router.capture.CaptureComponent;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.Preflight;
import io.askwire.router.channel.Connections;
import io.askwire.router.console.Actions;
import io.askwire.router.console.Console;
import io.askwire.router.console.Pages;
import io.askwire.router.console.Site;
import io.askwire.router.delivery.Deliveries;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.outbox.Purge;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.RuleSetLoader;
import io.askwire.router.rules.ParkedChanges;
import io.askwire.router.rules.RouteWatcher;
import io.askwire.router.rules.RuleBook;
import io.askwire.router.rules.RuleCounts;
import io.askwire.router.rules.RuleRunner;
import io.askwire.router.status.Controls;
import io.askwire.router.status.History;
import io.askwire.router.status.Metrics;
import io.askwire.router.status.Observer;
import io.askwire.router.status.Overview;
import io.askwire.router.support.Database;
import io.askwire.router.support.Settings;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the pipeline together, and takes it apart in the opposite order: capture stops before
 * delivery.
 */
final class Router {
  private static final Logger log = LoggerFactory.getLogger(Router.class);

  private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
  private final Clock clock = Clock.systemUTC();
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final RuleCounts counts = new RuleCounts(meters);
  private final CaptureStatus status = new CaptureStatus(meters, clock);
  private final Settings settings;
  private final Duration keepDelivered;
  private final Database database;
  private final Deliveries deliveries;

  Router(Settings settings) {
    this.settings = settings;
    keepDelivered = settings.duration("ASKWIRE_KEEP_DELIVERED", "7d");
    database = new Database(settings);
    deliveries = new Deliveries(database, clock, meters);
    new JvmMemoryMetrics().bindTo(meters);
  }

  /**
   * @param folder where the routes came from, to be watched; null for those in the jar
   */
  void start(RouteFiles routes, @Nullable Path folder) throws Exception {
    var connections =
        own(
            new Connections(
                settings, UnsubscribeLinks.withKeyIn(database, settings.publicUrl()), clock));
    // These take a while each, and the rules can load meanwhile.
    var aggregates = CompletableFuture.supplyAsync(AggregateStore::new);
    var prepared = CompletableFuture.runAsync(connections::prepare);
    var loader = new RuleSetLoader(settings, connections.extensions());
    var book = own(new RuleBook(loader.load(routes), deliveries, clock));
    own(openConsole(book));

    Preflight.await(database, status);
    database.migrateLedger();
    book.startDelivering();
    own(new Purge(database, keepDelivered)).start();
    if (folder != null) {
      own(new RouteWatcher(folder, routes, loader, book)).start();
    }
    prepared.completeOnTimeout(null, 2, TimeUnit.SECONDS).get(); // A dead broker holds up nothing.
    startCapture(routes, own(aggregates.get()), book);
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

  private void startCapture(RouteFiles routes, AggregateStore store, RuleBook book) {
    var runner = new RuleRunner(book, newOutboxWriter(), counts);
    var capture = new CaptureComponent(database, List.of(store, runner), status);
    Map<String, Processor> steps =
        Map.of("aggregate", new Aggregator(store, settings.publicUrl()), "rules", runner);
    own(new CaptureRoute(routes.text(RouteFiles.CAPTURE), capture, steps)).start();
  }

  private Console openConsole(RuleBook book) {
    Supplier<Overview> overviews =
        new Observer(settings, database, status, book, counts, deliveries)::overview;
    var history = new History(database);
    var actions =
        new Actions(
            new Controls(database), new ParkedChanges(database, book, this::newOutboxWriter));
    var site =
        new Site(overviews, history, actions, new Pages(overviews, history, keepDelivered, clock));
    return new Console(settings, status, new Metrics(meters, overviews, clock), site);
  }

  private OutboxWriter newOutboxWriter() {
    return new OutboxWriter(settings, deliveries::wake);
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }
}
