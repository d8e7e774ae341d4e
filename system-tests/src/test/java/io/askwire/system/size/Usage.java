package io.askwire.system.size;

import io.askwire.system.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What has been used so far, in processor seconds and bytes. Needs Linux.
 *
 * @param decoder the part of {@code postgres} that went to the one process that reads the log
 */
record Usage(double router, double postgres, double decoder, long walBytes) {
  static Usage of(Site site, Program router) throws IOException {
    Path pidFile = site.postgres.dataFolder().resolve("postmaster.pid");
    ProcessHandle postmaster = process(Long.parseLong(Files.readAllLines(pidFile).get(0)));
    return new Usage(
        seconds(router.handle()),
        secondsOfEndedChildren(postmaster)
            + postmaster.children().mapToDouble(Usage::seconds).sum(),
        seconds(process(site.number("select pid from pg_stat_replication"))),
        site.number("select pg_current_wal_insert_lsn() - '0/0'"));
  }

  /** Prints what each of that many units has cost since the earlier reading. */
  void report(Usage earlier, long count, String unit) {
    double database = (postgres - earlier.postgres) / count;
    System.out.printf(
        "  for each %s: router %.0f us, PostgreSQL %.0f us (its log reader %.0f us), %d bytes of WAL;"
            + " so one core of PostgreSQL carries %.0f a second%n",
        unit,
        (router - earlier.router) * 1e6 / count,
        database * 1e6,
        (decoder - earlier.decoder) * 1e6 / count,
        (walBytes - earlier.walBytes) / count,
        1 / database);
  }

  /** The fields cutime and cstime of proc(5), in hundredths. */
  private static double secondsOfEndedChildren(ProcessHandle parent) throws IOException {
    String[] fields = Files.readString(Path.of("/proc/" + parent.pid() + "/stat")).split(" ", -1);
    return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / 100.0;
  }

  private static ProcessHandle process(long pid) {
    return ProcessHandle.of(pid).orElseThrow();
  }

  private static double seconds(ProcessHandle process) {
    return process.info().totalCpuDuration().map(time -> time.toMillis() / 1e3).orElse(0.0);
  }
}
