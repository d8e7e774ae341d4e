package io.askwire.launcher.postgres;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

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
    var draft = folder.resolveSibling(folder.getFileName() + ".draft");
    if (Files.exists(draft)) {
      delete(draft);
    }
    contents.writeTo(Files.createDirectory(draft));
    Files.move(draft, folder);
    // Without this, a power cut could turn a database in use back into a draft.
    try (var parent = FileChannel.open(folder.resolve(".."))) {
      parent.force(true);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (var files = Files.walk(folder)) {
      for (var file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
