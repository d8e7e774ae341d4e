package io.askwire.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.router.check.Check;
import io.askwire.router.relay.Relay;
import io.askwire.router.relay.RelayOptions;
import io.askwire.router.relay.Removal;
import io.askwire.router.resync.ResyncCommand;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.support.Database;
import io.askwire.router.support.Parts;
import io.askwire.router.support.Secrets;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that the router's jar serves. */
@Command(name = "askwire")
public final class RouterMain {
  private final Settings settings = new Settings(System.getenv());

  public static void main(String[] args) {
    Secrets.hideInLog();
    // Else Jakarta Mail searches the class path for this, for every mail.
    System.setProperty(
        "jakarta.mail.util.StreamProvider", "org.eclipse.angus.mail.util.MailStreamProvider");
    System.setProperty("org.jboss.logging.provider", "slf4j");
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    System.exit(
        new CommandLine(new RouterMain())
            .setParameterExceptionHandler(
                (failure, arguments) -> fail(failure.getMessage() + "; see askwire --help", 2))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  LoggerFactory.getLogger(RouterMain.class).debug("Failed", failure);
                  return fail(Text.cause(failure), 1);
                })
            .execute(args));
  }

  @Command(name = "router")
  void router() throws Exception {
    Path folder = routesFolder();
    new Router(settings, Clock.systemUTC(), meters(), partsStoppedAtExit())
        .start(routesIn(folder), folder);
    Thread.currentThread().join();
  }

  @Command(name = "resync")
  void resync(@Option(names = "--force") boolean force) throws InterruptedException {
    new ResyncCommand(new Database(settings, "resync"), Clock.systemUTC(), out()).run(force);
  }

  @Command(name = "relay")
  void relay(@Mixin RelayOptions options) throws Exception {
    if (options.remove) {
      System.out.println(new Removal(new Database(settings, "relay"), options).run());
      return;
    }
    new Relay(settings, options, Clock.systemUTC(), meters()).start(partsStoppedAtExit());
    Thread.currentThread().join();
  }

  @Command(name = "run")
  void run(@Parameters(paramLabel = "FILE") Path file) throws Exception {
    new PlainRoutes(file).start(partsStoppedAtExit());
    Thread.currentThread().join();
  }

  @Command(name = "check")
  int check(
      @Parameters(paramLabel = "DIR", arity = "0..1") @Nullable Path folder,
      @Option(names = "--event", paramLabel = "FILE") @Nullable Path event)
      throws IOException {
    var check = new Check(settings, Clock.systemUTC(), out());
    return check.run(routesIn(folder == null ? routesFolder() : folder), event) ? 0 : 1;
  }

  private static Parts partsStoppedAtExit() {
    var parts = new Parts();
    Runtime.getRuntime().addShutdownHook(new Thread(parts::stop, "stop"));
    return parts;
  }

  private static PrometheusMeterRegistry meters() {
    var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new JvmMemoryMetrics().bindTo(meters);
    return meters;
  }

  private @Nullable Path routesFolder() {
    Path folder = settings.find("ASKWIRE_ROUTES_DIR").map(Path::of).orElse(null);
    if (folder != null && !Files.isDirectory(folder)) {
      throw new StartupFault("ASKWIRE_ROUTES_DIR names " + folder + ", which is not a folder");
    }
    return folder;
  }

  private static RouteFiles routesIn(@Nullable Path folder) throws IOException {
    return folder == null ? RouteFiles.shipped() : RouteFiles.read(folder);
  }

  private static PrintWriter out() {
    return new PrintWriter(System.out, true, UTF_8);
  }

  private static int fail(String reason, int status) {
    System.err.println("askwire: " + reason);
    return status;
  }
}
