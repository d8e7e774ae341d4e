package io.askwire.system.faults;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.askwire.system.faults.Finding.Flaw;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.RabbitMq;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The short run of the fault suite. {@link LongFaultRun} adds the faults that take long. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsIT {
  @AutoClose private static SeparatePrograms askwire;
  private static Trial trial;

  @BeforeAll
  static void start() throws Exception {
    askwire = new SeparatePrograms();
    trial = new Trial(askwire, new Dice());
  }

  @Test
  @Order(1)
  void aCleanStopAReloadAndRefusalsLoseAndRepeatNothing() throws Exception {
    Report report = trial.round(Plan.GENTLE, 1000).assertSound();

    assertThat(report.tallies().values()).extracting(Tally::repeats).containsOnly(0L);
    assertThat(report.changesByWriter())
        .containsOnlyKeys("REST", "SQL", "long transactions", "COPY");
    assertThat(report.changesByType()).hasSize(8);
    assertThat(
            askwire.scenario.database.strings(
                """
                select rule from router.outbox where state = 'delivered' and rule like '%followers'
                union select substring(last_reply from 'muted \\w+ \\w+') from router.outbox where last_reply like '%muted%'
                """))
        .containsOnly(
            "mail-answer-to-followers",
            "mail-tag-followers",
            "muted all mail",
            "muted this question",
            "muted the tag");
  }

  @Test
  @Order(2)
  void crashesLoseNothingAndRepeatOnlyWhatWasInFlight() throws Exception {
    Report report = trial.round(Plan.HARSH, 1000).assertSound();

    assertThat(report.tallies().get(Channel.MAIL).repeats())
        .isGreaterThanOrEqualTo(Fault.LINES_DROPPED);
  }

  @Test
  @Order(3)
  void anEventAboveTheBrokersLimitIsParkedAndReleasesTheNext() throws Exception {
    Database database = askwire.scenario.database;
    String huge = "x".repeat(RabbitMq.SIZE_LIMIT);
    long question = database.ask("asker@example.com", "Huge", huge);
    database.execute("update question set text = 'Short' where id = ?", question);

    Report report = trial.judge(List.of());

    assertThat(report.findings())
        .extracting(Finding::flaw, finding -> finding.message().content().split(" ", 2)[0])
        .containsExactly(tuple(Flaw.MISSING, "question.created"));
    assertThat(askwire.scenario.outboxRows("state = 'parked' and last_reply like '%larger%'"))
        .isEqualTo(1);
  }

  /** Last, since the router's aggregates never learn of the skipped rows. */
  @Test
  @Order(4)
  void theCheckerFailsWhenTheCheckpointIsMovedTooEarly() throws Exception {
    Database database = askwire.scenario.database;
    askwire.router.program().stop();
    long skipped = database.askPopular("Skipped");
    await("the slot is free")
        .until(() -> database.number("select count(active_pid) from pg_replication_slots") == 0);
    database.execute(
        """
          update router.checkpoint set rows_done = 0, commit_lsn = (
            select (pg_replication_slot_advance(slot_name, pg_current_wal_lsn())).end_lsn - '0/0'
            from pg_replication_slots)
          """);
    askwire.router.awaitReady();

    Report report = trial.judge(List.of());

    assertThat(report.findings())
        .extracting(Finding::flaw, finding -> finding.message().question())
        .containsOnly(tuple(Flaw.MISSING, skipped));
    assertThat(report.tallies().values())
        .as("mails, posts and events missing")
        .extracting(tally -> tally.count(Flaw.MISSING))
        .containsExactly(7L, 1L, 5L);
  }
}
