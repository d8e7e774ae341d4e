package io.askwire.launcher;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The entry point. The script passes its own folder, and then the user's arguments. */
public final class LauncherMain {
  private LauncherMain() {}

  public static void main(String[] args) {
    var stop = new StopSignal();
    var stopped = new CompletableFuture<Boolean>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stop.raise();
                  stopped.join();
                }));

    String problem;
    try {
      var options = Options.parse(Path.of(args[0]), List.of(args).subList(1, args.length));
      new Up(options, new Settings(System.getenv()), stop).run();
      return;
    } catch (FileSystemException e) {
      problem =
          "cannot use %s (%s); correct that, or name another folder with --data"
              .formatted(e.getFile(), reasonOf(e));
    } catch (IOException | Refusal e) {
      problem = e.getMessage();
    } finally {
      stopped.complete(true);
    }
    // Ctrl-C also ends whatever was starting, which is no failure to report.
    if (!stop.isRaised()) {
      System.err.println("askwire: " + problem);
      System.exit(1);
    }
  }

  /** The JDK leaves out the reason where the exception's type gives it. */
  private static String reasonOf(FileSystemException e) {
    if (e.getReason() != null) {
      return e.getReason();
    }
    return e instanceof AccessDeniedException ? "permission denied" : "missing or misplaced";
  }
}
