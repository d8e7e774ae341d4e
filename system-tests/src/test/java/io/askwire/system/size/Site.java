package io.askwire.system.size;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpSink;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** A new PostgreSQL with fsync on, and routers with a 256 MB heap that mail to a counting sink. */
final class Site implements AutoCloseable {
  final Postgres postgres = Postgres.embedded(Map.of("fsync", "on"));
  final Scenario scenario = new Scenario(postgres);
  final Database database = scenario.database;
  final SmtpSink smtp = new SmtpSink();

  /** Kept, since a connection for each poll would cost more than the work being watched. */
  private final Handle session = database.open();

  Site() throws IOException, SQLException {
    scenario.settings.keySet().removeIf(name -> name.startsWith("TWITTER_"));
    scenario.settings.put("ASKWIRE_SMTP_URL", smtp.url());
    scenario.settings.put("JAVA_OPTS", "-Xmx256m");
    database.createTables();
  }

  /** One that stands by for capture, and delivers. */
  Program startFurtherRouter() {
    scenario.settings.put("ASKWIRE_ROUTER_PORT", Integer.toString(Machine.freePort()));
    return scenario.launch("router").awaitLog("standing by");
  }

  long number(String sql, Object... arguments) {
    return session.select(sql, arguments).mapTo(long.class).one();
  }

  /** Rises by one for each row that the router has committed. */
  long rowsHandled() {
    return number("select coalesce(max(sequence), 0) from router.checkpoint");
  }

  /** That many mails were stored, and each was delivered once. */
  void assertDelivered(long mails) {
    await("the outbox is drained")
        .until(() -> number("select count(*) from router.outbox where state = 'waiting'") == 0);
    assertThat(
            database.strings("select count(*) || ' ' || state from router.outbox group by state"))
        .containsExactly(mails + " delivered");
    smtp.assertReceivedOnceEach(mails);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    session.close();
    scenario.close();
    smtp.close();
    postgres.close();
  }
}
