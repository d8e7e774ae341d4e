package io.askwire.router.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RateTest {
  @ParameterizedTest
  @CsvSource({
    "30/minute, 30, PT1M",
    "30 / Min, 30, PT1M",
    "30 a minute, 30, PT1M",
    "100/10s, 100, PT10S",
    "5 per 2 hours, 5, PT2H",
    "500/DAY, 500, P1D"
  })
  void isReadAsPeopleWriteIt(String text, int messages, Duration period) {
    assertThat(Rate.parse(text)).isEqualTo(new Rate(messages, period));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "30", "0/minute", "30/0s", "30/month", "30/ms", "1.5/s", "1000000/day"})
  void anythingElseIsRefusedWithAnExample(String text) {
    assertThatThrownBy(() -> Rate.parse(text)).hasMessageContaining("such as 30/minute");
  }
}
