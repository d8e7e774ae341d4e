package io.askwire.launcher.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs PostgreSQL's programs on one cluster, with their output in the folder's log. */
record Tools(Path folder, Path bin, Path cluster) {
  static final String LOG = "postgres.log";

  private static final int NOBODY = 65_534;

  void run(String program, String... arguments) throws IOException {
    feed("", program, arguments);
  }

  void feed(String input, String program, String... arguments) throws IOException {
    var command = new ArrayList<>(leaveRoot());
    command.add(bin.resolve(program).toString());
    command.addAll(List.of(arguments));
    var log = folder.resolve(LOG);
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("PGDATA", cluster.toString());
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("TZ", "UTC");

    var process = builder.start();
    try (var stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          "PostgreSQL's %s failed; see why at the end of %s, or set ASKWIRE_DB_URL to your own"
              .formatted(program, log));
    }
  }

  /**
   * PostgreSQL refuses to run as root. It runs as the cluster's owner instead, keeping only root's
   * right to pass file permissions, or it could not reach a data folder under /root.
   */
  private List<String> leaveRoot() throws IOException {
    if (!System.getProperty("user.name").equals("root")) {
      return List.of();
    }
    if (Binaries.MAC) {
      throw new IOException("PostgreSQL does not run as root; run askwire up without sudo");
    }
    if (Files.getAttribute(cluster, "unix:uid").equals(0)) {
      try (var files = Files.walk(cluster)) {
        for (var file : files.toList()) {
          Files.setAttribute(file, "unix:uid", NOBODY);
        }
      }
    }
    return List.of(
        "setpriv",
        "--reuid=" + Files.getAttribute(cluster, "unix:uid"),
        "--regid=" + NOBODY,
        "--clear-groups",
        "--securebits=+no_setuid_fixup",
        "--inh-caps=+dac_override",
        "--ambient-caps=+dac_override");
  }
}
