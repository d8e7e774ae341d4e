package io.askwire.system.faults;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The fault suite's writers and model, on {@code askwire up}. */
class UpKilledIT {
  @Test
  void theNextStartLosesNothing() throws Exception {
    try (var askwire = new UnderUp()) {
      new Trial(askwire, new Dice()).round(List.of(Fault.UP_KILLED), 1000).assertSound();
    }
  }
}
