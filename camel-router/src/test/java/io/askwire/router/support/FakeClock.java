package io.askwire.router.support;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that moves only when it is told to. */
public final class FakeClock extends Clock {
  private volatile Instant now = Instant.parse("2027-01-01T00:00:00Z");

  public void advance(Duration time) {
    now = Instant.ofEpochMilli(millis()).plus(time);
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneOffset getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }
}
