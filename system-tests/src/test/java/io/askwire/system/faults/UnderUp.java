package io.askwire.system.faults;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.SmtpServer;
import io.askwire.system.harness.XServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;

/** {@code askwire up}, with its own PostgreSQL. */
final class UnderUp implements Installation {
  private final Path data = Machine.folder("up");
  private final Http app = new Http(Machine.freePort());
  private final RabbitMq rabbit = RabbitMq.emptied();
  private final Sinks sinks = new Sinks(new SmtpServer(), new XServer(), rabbit);
  private final Map<String, String> settings = new HashMap<>(sinks.x.settings());
  private Program up;

  UnderUp() throws Exception {
    settings.put("ASKWIRE_BUILD", "off");
    settings.put("ASKWIRE_SMTP_URL", sinks.smtp.url());
    settings.put("ASKWIRE_AMQP_URL", rabbit.url());
    settings.put("ASKWIRE_HTTP_PORT", Integer.toString(app.port()));
    settings.put("ASKWIRE_ROUTER_PORT", Integer.toString(Machine.freePort()));
    start();
  }

  /** Each start gives PostgreSQL another port, which it writes on its lock file's fourth line. */
  @Override
  public Jdbi database() {
    return Jdbi.create(
        () -> {
          try {
            String port =
                Files.readAllLines(data.resolve("postgres/postmaster.pid")).stream()
                    .skip(3)
                    .findFirst()
                    .orElseThrow(() -> new IOException("PostgreSQL is starting"));
            return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/askwire",
                "askwire",
                Files.readString(data.resolve("postgres.password")).strip());
          } catch (IOException e) {
            throw new SQLException(e);
          }
        });
  }

  @Override
  public Http app() {
    return app;
  }

  @Override
  public Sinks sinks() {
    return sinks;
  }

  @Override
  public void suffer(Fault fault) {
    switch (fault) {
      case UP_KILLED -> up.kill();
      case UP_KILLED_WITH_ITS_CHILDREN -> up.close();
      default -> throw new IllegalArgumentException(fault + " needs another installation");
    }
    start();
  }

  @Override
  public void close() throws IOException {
    up.stop(); // A kill would leave PostgreSQL running.
    sinks.smtp.close();
    sinks.x.close();
  }

  private void start() {
    up = Program.askwire(settings, "up", "--data", data.toString());
    up.awaitLog("Askwire is ready");
  }
}
