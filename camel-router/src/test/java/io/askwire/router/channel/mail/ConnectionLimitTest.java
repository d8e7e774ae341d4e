package io.askwire.router.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.support.FakeClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ConnectionLimitTest {
  @Test
  void doublesEachMinute() {
    var clock = new FakeClock();
    var limit = new ConnectionLimit(clock);
    limit.set(3);
    assertThat(limit.allowsMoreThan(3)).isFalse();

    clock.advance(Duration.ofMinutes(1));

    assertThat(limit.allowsMoreThan(5)).isTrue();
    assertThat(limit.allowsMoreThan(6)).isFalse();
  }
}
