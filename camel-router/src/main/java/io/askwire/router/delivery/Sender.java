package io.askwire.router.delivery;

import io.askwire.router.outbox.Outcome;
import java.util.Optional;
import java.util.function.Consumer;

/** Sends messages through one version of a channel's route. */
interface Sender {
  /**
   * Never throws.
   *
   * @param onOverrun gets the outcome, on another thread, of a send that does not end in time
   * @return empty if {@code onOverrun} has been called
   */
  Optional<Outcome> send(Claim claim, Consumer<Outcome> onOverrun);
}
