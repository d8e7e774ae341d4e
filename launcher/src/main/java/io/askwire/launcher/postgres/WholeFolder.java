package io.askwire.launcher.postgres;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Makes a folder under a draft name, so that a kill never leaves half of one in its place. */
final class WholeFolder {
  interface Contents {
    void writeTo(Path draft) throws IOException;
  }

  private WholeFolder() {}

  static void ensure(Path folder, Contents contents) throws IOException {
    if (Files.exists(folder)) {
      return;
    }
    var parent = requireNonNull(folder.getParent());
    var prefix = folder.getFileName() + ".draft";
    // A killed run's initdb may still be writing its draft, so no name is used twice.
    try (var abandoned = Files.newDirectoryStream(parent, prefix + "*")) {
      abandoned.forEach(draft -> FileUtils.deleteQuietly(draft.toFile()));
    }
    var draft = Files.createTempDirectory(parent, prefix);
    contents.writeTo(draft);
    Files.move(draft, folder);
    // Without this, a power cut could turn a database in use back into a draft.
    try (var entries = FileChannel.open(parent)) {
      entries.force(true);
    }
  }
}
