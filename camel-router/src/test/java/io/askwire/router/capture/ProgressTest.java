package io.askwire.router.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ProgressTest {
  /**
   * Transaction {@code t} follows the commit at {@code 100 * (t + 1)}; each run dies after some
   * rows.
   */
  @Property(seed = "1", tries = 300)
  void everyRowIsHandledOnceUnderOneIdHoweverOftenCaptureResumes(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 6) Integer> transactionSizes,
      @ForAll @Size(max = 8) List<@IntRange(max = 10) Integer> rowsBeforeEachStop) {
    List<Position> handled = new ArrayList<>();
    Position checkpoint = new Position(100, 0);
    for (int rows :
        Stream.concat(rowsBeforeEachStop.stream(), Stream.of(Integer.MAX_VALUE)).toList()) {
      checkpoint = run(checkpoint, transactionSizes, rows, handled);
    }

    List<Position> all = new ArrayList<>();
    for (int t = 0; t < transactionSizes.size(); t++) {
      for (int row = 1; row <= transactionSizes.get(t); row++) {
        all.add(new Position(100L * (t + 1), row));
      }
    }
    assertThat(handled).isEqualTo(all);
  }

  @Test
  void aFirstStartIsSilentAndHasNoCheckpointUntilTheEndOfTheLoadIsCommitted() {
    var progress = new Progress(null);
    assertThat(progress.sawRow()).isEqualTo(Progress.Step.LOAD);
    assertThat(progress.awaitsEndOfLoad()).isFalse();

    progress.sawCommit(100);
    assertThat(progress.awaitsEndOfLoad()).isTrue();
    progress.endLoadAt(250);
    progress.sawCommit(200);
    assertThat(progress.sawRow()).isEqualTo(Progress.Step.LOAD);
    assertThat(progress.checkpoint()).isNull();

    progress.sawCommit(300);
    assertThat(progress.sawRow()).isEqualTo(Progress.Step.HANDLE);
    assertThat(progress.checkpoint()).isEqualTo(new Position(300, 1));
  }

  private static Position run(
      Position from, List<Integer> sizes, int rowsToRead, List<Position> handled) {
    var progress = new Progress(from);
    int read = 0;
    for (int t = (int) (from.commitLsn() / 100) - 1; t < sizes.size(); t++) {
      progress.sawCommit(100L * (t + 1));
      for (int row = 0; row < sizes.get(t); row++) {
        if (read++ == rowsToRead) {
          return progress.checkpoint();
        }
        if (progress.sawRow() == Progress.Step.HANDLE) {
          handled.add(progress.position());
        }
      }
    }
    return progress.checkpoint();
  }
}
