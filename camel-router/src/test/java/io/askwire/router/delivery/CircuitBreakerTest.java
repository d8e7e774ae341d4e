package io.askwire.router.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.support.FakeClock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {
  private final FakeClock clock = new FakeClock();
  private final CircuitBreaker breaker = new CircuitBreaker(clock);

  @Test
  void aQuotaIsProbedEverLessOftenHoweverManyMailsWait() {
    int attempts = 0;
    for (int tenths = 0; tenths < 6000; tenths++) {
      if (breaker.allowance(0) > 0) {
        breaker.refused("user" + attempts++, true);
      }
      for (int retries = breaker.takeRetries(); retries > 0; retries--, attempts++) {
        breaker.refused("user0", false);
      }
      clock.advance(Duration.ofMillis(100));
    }

    assertThat(attempts).as("in ten minutes, two in 4 to 8 s").isBetween(150, 310);
  }

  @Test
  void oneUnluckyRecipientNeverMakesOthersWaitMoreThanASecond() {
    for (int mails = 0; mails < 45; mails++) {
      breaker.refused("unlucky", true);
      breaker.refused("unlucky", false);
      clock.advance(Duration.ofSeconds(1));

      assertThat(breaker.allowance(0)).isOne();
    }
  }

  @Test
  void aRecipientWhoIsRefusedAgainIsNoOutageWhileOthersGetThrough() {
    breaker.refused("unlucky", true);
    breaker.delivered("other", true);
    breaker.refused("unlucky", true);
    breaker.refused("unlucky", false);
    assertThat(breaker.isDown()).isFalse();

    clock.advance(Duration.ofMinutes(2));
    breaker.refused("unlucky", false);
    assertThat(breaker.isDown()).isTrue();
  }

  @Test
  void aQuotaThatLetsOneMailThroughIsNotOfferedTheWholeBacklog() {
    IntStream.range(0, 2000).forEach(user -> breaker.refused("user" + user, true));
    clock.advance(Duration.ofSeconds(8));
    breaker.delivered("user0", false);

    int offered = 0;
    while (breaker.allowance(0) > 0 && offered < 1999) {
      breaker.refused("user" + ++offered, false);
    }

    assertThat(offered).isEqualTo(ChannelSpec.WINDOW + 1);
    assertThat(breaker.isDown()).isTrue();
  }

  @Test
  void aSlowSendHoldsUpNoProbe() {
    breaker.open(Instant.EPOCH);
    clock.advance(Duration.ofSeconds(1));
    assertThat(breaker.allowance(1)).isOne();

    breaker.messageTaken();
    assertThat(breaker.allowance(2)).isZero();
    clock.advance(Duration.ofSeconds(8));
    assertThat(breaker.allowance(2)).isOne();
    assertThat(breaker.allowance(ChannelSpec.WINDOW)).isZero();
  }
}
