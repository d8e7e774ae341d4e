package io.askwire.router;

import io.askwire.router.aggregate.AggregateStore;
import io.askwire.router.aggregate.Aggregator;
import io.askwire.router.aggregate.PostConverters;
import io.askwire.router.aggregate.SeenAnswers;
import io.askwire.router.capture.CaptureComponent;
import io.askwire.router.capture.CaptureRoute;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.Preflight;
import io.askwire.router.channel.Connections;
import io.askwire.router.console.Actions;
import io.askwire.router.console.Console;
import io.askwire.router.console.Site;
import io.askwire.router.delivery.Arrivals;
import io.askwire.router.delivery.Deliveries;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.outbox.Purge;
import io.askwire.router.resync.PostTables;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.RuleSetLoader;
import io.askwire.router.rules.ParkedChanges;
import io.askwire.router.rules.RouteWatcher;
import io.askwire.router.rules.RuleBook;
import io.askwire.router.rules.RuleCounts;
import io.askwire.router.rules.RuleRunner;
import io.askwire.router.status.Metrics;
import io.askwire.router.status.Observer;
import io.askwire.router.status.OutboxControls;
import io.askwire.router.status.OutboxHistory;
import io.askwire.router.status.Overview;
import io.askwire.router.support.Database;
import io.askwire.router.support.Parts;
import io.askwire.router.support.Settings;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * Puts the pipeline together, and takes it apart in the opposite order: capture stops before
 * delivery.
 */
final class Router {
  private final Settings settings;
  private final Clock clock;
  private final PrometheusMeterRegistry meters;
  private final Parts parts;
  private final RuleCounts counts;
  private final CaptureStatus status;
  private final Duration keepDelivered;
  private final Database database;
  private final Deliveries deliveries;

  Router(Settings settings, Clock clock, PrometheusMeterRegistry meters, Parts parts) {
    this.settings = settings;
    this.clock = clock;
    this.meters = meters;
    this.parts = parts;
    counts = new RuleCounts(meters);
    status = new CaptureStatus(meters, clock);
    keepDelivered = settings.duration("ASKWIRE_KEEP_DELIVERED", "7d");
    database = new Database(settings, "router");
    deliveries = new Deliveries(database, clock, meters);
  }

  /**
   * @param folder where the routes came from, to be watched; null for those in the jar
   */
  void start(RouteFiles routes, @Nullable Path folder) throws Exception {
    var connections =
        parts.own(
            new Connections(
                settings, UnsubscribeLinks.withKeyIn(database, settings.publicUrl()), clock));
    // These take a while each, and the rules can load meanwhile.
    var aggregates = CompletableFuture.supplyAsync(AggregateStore::new);
    var prepared = CompletableFuture.runAsync(connections::prepare);
    var loader = new RuleSetLoader(settings, connections.extensions());
    var book = parts.own(new RuleBook(loader.load(routes), deliveries::switchTo, clock));
    parts.own(deliveries); // Stops before the routes that it sends through.
    parts.own(openConsole(book));

    Preflight.await(database, status);
    database.migrate("router", "ledger");
    book.startDelivering();
    parts.own(new Arrivals(database, this::wakeStandby).start());
    parts.own(new Purge(database, keepDelivered).start());
    if (folder != null) {
      parts.own(new RouteWatcher(folder, routes, loader, book)).start();
    }
    prepared.completeOnTimeout(null, 2, TimeUnit.SECONDS).get(); // A dead broker holds up nothing.
    startCapture(routes, parts.own(aggregates.get()), book);
  }

  private void startCapture(RouteFiles routes, AggregateStore store, RuleBook book) {
    var runner = new RuleRunner(book, newOutboxWriter(), counts);
    var answers = new SeenAnswers();
    var capture =
        new CaptureComponent(
            database,
            options -> PostTables.of(options, clock),
            List.of(store, answers, runner),
            status);
    Map<String, Processor> steps =
        Map.of("aggregate", new Aggregator(store, answers, settings.publicUrl()), "rules", runner);
    parts
        .own(
            new CaptureRoute(
                RouteFiles.CAPTURE,
                routes.text(RouteFiles.CAPTURE),
                capture,
                steps,
                List.of(new PostConverters())))
        .start();
  }

  private Console openConsole(RuleBook book) {
    Supplier<Overview> overviews =
        new Observer(settings, database, status, book, counts, deliveries)::overview;
    var history = new OutboxHistory(database);
    var actions =
        new Actions(
            new OutboxControls(database), new ParkedChanges(database, book, this::newOutboxWriter));
    var site = new Site(overviews, history, actions, keepDelivered, clock);
    return new Console(settings, status, new Metrics(meters, overviews, clock), site);
  }

  /** The router that captures has woken its own channels already. */
  private void wakeStandby(String channel) {
    if (!status.isStreaming()) {
      deliveries.wake(channel);
    }
  }

  private OutboxWriter newOutboxWriter() {
    return new OutboxWriter(settings, deliveries::wake);
  }
}
