package io.askwire.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkTest {
  @Test
  void stopsItsOwnLeftoversByForceIfNeedBeAndNobodyElses() throws Exception {
    var mark = new Mark(UUID.randomUUID());
    var polite = idler("", mark);
    var stubborn = idler("trap '' TERM;", mark);
    var stranger = idler("", new Mark(UUID.randomUUID()));
    try {
      mark.stopLeftovers(Duration.ofMillis(500));

      assertThat(polite.waitFor()).isEqualTo(128 + 15);
      assertThat(stubborn.waitFor()).isEqualTo(128 + 9);
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void followsAFolderThatIsMovedAndDiffersForAnother(@TempDir Path parent) throws Exception {
    var first = markOf(parent.resolve("first"));
    Files.move(parent.resolve("first"), parent.resolve("moved"));

    assertThat(markOf(parent.resolve("moved"))).isEqualTo(first);
    assertThat(markOf(parent.resolve("first"))).isNotEqualTo(first);
  }

  private static Mark markOf(Path folder) throws IOException {
    try (var data = DataFolder.claim(folder)) {
      return data.mark();
    }
  }

  private static Process idler(String preamble, Mark mark) throws IOException {
    var idler = new ProcessBuilder("sh", "-c", preamble + "echo; read _", mark.jvmFlag()).start();
    assertThat(idler.getInputStream().read()).isEqualTo('\n');
    return idler;
  }
}
