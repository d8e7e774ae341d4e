package io.askwire.router.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepPaceTest {
  private final AtomicLong nanos = new AtomicLong();
  private final SweepPace pace =
      new SweepPace(
          new Ticker() {
            @Override
            public long read() {
              return nanos.get();
            }
          });

  @ParameterizedTest
  @CsvSource({"2, 20", "500, 5000", "3000, 8000"})
  void aSlowSweepPutsOffTheNextUpToALimit(long workMillis, long nextAtMillis) {
    assertThat(pace.tryToBegin()).isTrue();
    pace.charge(() -> nanos.addAndGet(Duration.ofMillis(workMillis).toNanos()));

    nanos.set(Duration.ofMillis(nextAtMillis - 1).toNanos());
    assertThat(pace.tryToBegin()).isFalse();
    nanos.set(Duration.ofMillis(nextAtMillis).toNanos());
    assertThat(pace.tryToBegin()).isTrue();
    assertThat(pace.tryToBegin()).as("after one that cost nothing").isTrue();
  }
}
