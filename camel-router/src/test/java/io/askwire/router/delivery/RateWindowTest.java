package io.askwire.router.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.outbox.Rate;
import io.askwire.router.support.FakeClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RateWindowTest {
  @Property(seed = "1", tries = 200)
  void noPeriodHasMoreThanTheRateAndNoneIsWasted(
      @ForAll @IntRange(min = 1, max = 9) int limit,
      @ForAll @Size(max = 60) List<@IntRange(max = 40) Integer> pauses) {
    var clock = new FakeClock();
    var window = new RateWindow(new Rate(limit, Duration.ofMinutes(1)), List.of(), clock);
    List<Instant> sent = new ArrayList<>();

    for (int seconds : pauses) {
      clock.advance(Duration.ofSeconds(seconds));
      for (int room = window.allowance(0); room > 0; room--) {
        window.countDelivery();
        sent.add(clock.instant());
      }
      assertThat(sent)
          .filteredOn(time -> !time.isBefore(clock.instant().minusSeconds(60)))
          .hasSize(limit);
    }
  }

  @Test
  void whatIsUnderWayAndWhatAnotherRouterSentCount() {
    var window =
        new RateWindow(
            new Rate(5, Duration.ofMinutes(1)),
            List.of(Duration.ofSeconds(50), Duration.ofSeconds(1)),
            new FakeClock());

    assertThat(window.allowance(2)).isOne();
    assertThat(window.untilMore(3)).hasSeconds(10);
  }
}
