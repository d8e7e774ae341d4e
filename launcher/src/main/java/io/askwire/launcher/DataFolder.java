package io.askwire.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** The data folder, held by one {@code up} at a time. The lock ends with the process. */
record DataFolder(Path path, Mark mark, FileChannel lock) implements AutoCloseable {

  static DataFolder claim(Path path) throws IOException {
    if (Files.isRegularFile(path)) {
      throw new Refusal(path + " is a file; name a folder with --data");
    }
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path);
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
    var lockFile = path.resolve("up.lock");
    var lock = FileChannel.open(lockFile, CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new Refusal(
          "another askwire up is using " + path + "; stop it, or name another folder with --data");
    }
    // The lock's device and inode stay the same when the folder is moved, and differ in a copy.
    var identity = String.valueOf(Files.getAttribute(lockFile, "fileKey"));
    var mark = new Mark(UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)));
    return new DataFolder(path.toRealPath(), mark, lock);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
