package io.askwire.router;

import io.askwire.router.support.Settings;
import io.askwire.router.support.Text;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands that the router's jar serves. */
@Command(name = "askwire")
public final class RouterMain {
  private final Settings settings = new Settings(System.getenv());

  public static void main(String[] args) {
    // Else Jakarta Mail searches the class path for this, once for every part of every mail.
    System.setProperty(
        "jakarta.mail.util.StreamProvider", "org.eclipse.angus.mail.util.MailStreamProvider");
    System.setProperty("org.jboss.logging.provider", "slf4j");
    System.exit(
        new CommandLine(new RouterMain())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  LoggerFactory.getLogger(RouterMain.class).debug("Failed", failure);
                  command.getErr().println("askwire: " + Text.cause(failure));
                  return 1;
                })
            .execute(args));
  }

  @Command(
      name = "router",
      description = "Turns the database's changes into notifications.",
      mixinStandardHelpOptions = true)
  void router() throws Exception {
    var router = new Router();
    Runtime.getRuntime().addShutdownHook(new Thread(router::stop, "stop"));
    router.start(settings);
    Thread.currentThread().join();
  }
}
