package io.askwire.launcher.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL's programs, unpacked once from zonky's archive for this platform. */
final class Binaries {
  static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

  private Binaries() {}

  /** Returns the folder that holds {@code initdb}, {@code pg_ctl} and {@code postgres}. */
  static Path unpackInto(Path folder) throws IOException {
    var root = folder.resolve("postgres-" + version());
    WholeFolder.ensure(root, Binaries::unpack);
    return root.resolve("bin");
  }

  private static String version() throws IOException {
    try (var text = requireNonNull(Binaries.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), UTF_8).strip();
    }
  }

  private static void unpack(Path root) throws IOException {
    try (var tar =
        new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive())))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        var file = entry.resolveIn(root);
        Files.createDirectories(entry.isDirectory() ? file : requireNonNull(file.getParent()));
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
          Files.createLink(file, root.resolve(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          Files.copy(tar, file);
          file.toFile().setExecutable((entry.getMode() & 0100) != 0, false);
        }
      }
    }
  }

  private static InputStream archive() throws IOException {
    var system = MAC ? "Darwin" : System.getProperty("os.name");
    // The archive for macOS holds universal binaries, so one serves both processors.
    var processor = MAC ? "x86_64" : System.getProperty("os.arch");
    try {
      return DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, processor);
    } catch (IllegalStateException e) {
      throw new IOException(
          "there is no embedded PostgreSQL for %s on %s; set ASKWIRE_DB_URL to your own"
              .formatted(system, processor),
          e);
    }
  }
}
