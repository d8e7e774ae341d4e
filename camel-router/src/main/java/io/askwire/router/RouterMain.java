package io.askwire.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.router.check.Check;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.support.Secrets;
import io.askwire.router.support.Settings;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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
    var router = new Router(settings);
    Runtime.getRuntime().addShutdownHook(new Thread(router::stop, "stop"));
    Path folder = routesFolder();
    router.start(routesIn(folder), folder);
    Thread.currentThread().join();
  }

  @Command(name = "check")
  int check(
      @Parameters(paramLabel = "DIR", arity = "0..1") @Nullable Path folder,
      @Option(names = "--event", paramLabel = "FILE") @Nullable Path event)
      throws IOException {
    var check = new Check(settings, Clock.systemUTC(), new PrintWriter(System.out, true, UTF_8));
    return check.run(routesIn(folder == null ? routesFolder() : folder), event) ? 0 : 1;
  }

  private @Nullable Path routesFolder() {
    return settings.find("ASKWIRE_ROUTES_DIR").map(Path::of).orElse(null);
  }

  private static RouteFiles routesIn(@Nullable Path folder) throws IOException {
    return folder == null ? RouteFiles.shipped() : RouteFiles.read(folder);
  }

  private static int fail(String reason, int status) {
    System.err.println("askwire: " + reason);
    return status;
  }
}
