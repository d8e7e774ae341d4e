package io.askwire.launcher.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The database's files in the data folder. */
record Cluster(Path folder) {
  static final String NAME = "askwire";

  Path passwordFile() {
    return folder.resolve("postgres.password");
  }

  String password() throws IOException {
    return Files.readString(passwordFile(), UTF_8).strip();
  }

  Tools tools() throws IOException {
    return new Tools(folder, Binaries.unpackInto(folder), files());
  }

  /** A new cluster gets a new password, which is known before the cluster is made. */
  void choosePasswordIfNew() throws IOException {
    if (!Files.exists(files())) {
      writeNewPassword();
    }
  }

  void createIfMissing() throws IOException {
    var bin = Binaries.unpackInto(folder);
    WholeFolder.ensure(files(), draft -> create(new Tools(folder, bin, draft)));
  }

  /** The process that has the id in PostgreSQL's lock file: after a crash, it may be any. */
  Optional<ProcessHandle> lockHolder() throws IOException {
    try {
      return Files.readString(lockFile(), UTF_8)
          .lines()
          .findFirst()
          .filter(pid -> pid.matches("\\d+"))
          .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    } catch (NoSuchFileException notRunning) {
      return Optional.empty();
    }
  }

  Path lockFile() {
    return files().resolve("postmaster.pid");
  }

  private Path files() {
    return folder.resolve("postgres");
  }

  private void create(Tools tools) throws IOException {
    tools.run(
        "initdb",
        "--username=" + NAME,
        "--pwfile=" + passwordFile(),
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=" + (Binaries.MAC ? "en_US.UTF-8" : "C.UTF-8"),
        "--no-instructions");
    tools.feed(
        "CREATE DATABASE " + NAME + "\n",
        "postgres",
        "--single",
        "-c",
        "exit_on_error=on",
        "postgres");
  }

  private void writeNewPassword() throws IOException {
    var secret = new byte[24];
    new SecureRandom().nextBytes(secret);
    Files.deleteIfExists(passwordFile());
    Files.createFile(
        passwordFile(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.writeString(
        passwordFile(),
        HexFormat.of().formatHex(secret) + "\n",
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
  }
}
