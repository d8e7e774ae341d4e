package io.askwire.app.dump;

import io.askwire.app.database.Failure;
import io.askwire.app.settings.CannotStart;
import io.askwire.app.settings.DatabaseLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;
import java.util.logging.LogManager;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.ds.PGSimpleDataSource;

/** The entry point. The script passes the file's name, and the database as ASKWIRE_DB_*. */
public final class ImportMain {
  private ImportMain() {}

  public static void main(String[] args) {
    // The driver would log a malformed URL, password and all.
    LogManager.getLogManager().reset();
    Tally tally = new Tally();
    String problem;
    try {
      Path file = readable(Path.of(args[0]));
      PGSimpleDataSource database = DatabaseLogin.fromEnvironment().unpooled();
      database.setApplicationName("askwire-import");
      Flyway.configure().dataSource(database).schemas("askwire_app").load().migrate();
      new Import(file, database, tally).run();
      System.out.println(tally.summary());
      return;
    } catch (CannotImport | CannotStart refused) {
      problem = refused.getMessage();
    } catch (InvalidPathException unspellable) {
      problem = "this locale cannot spell the file's name; set LC_ALL=C.UTF-8";
    } catch (IOException failed) {
      problem = "cannot read %s (%s)".formatted(args[0], failed.getMessage());
    } catch (SQLException | FlywayException | CompletionException failed) {
      problem = "cannot write to the database: " + Failure.reason(failed).replaceAll("\\s+", " ");
    }
    System.err.println("askwire: " + problem);
    if (tally.questions().get() + tally.answers().get() > 0) {
      System.err.println("Imported " + tally.added() + " until then. Run it again for the rest.");
    }
    System.exit(1);
  }

  private static Path readable(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file) || file.toString().endsWith(".7z")) {
      throw new CannotImport("cannot read " + file + "; name the Posts.xml of an unpacked dump");
    }
    return file;
  }
}
