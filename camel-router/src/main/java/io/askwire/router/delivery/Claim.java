package io.askwire.router.delivery;

import io.askwire.router.following.Mutes;
import io.askwire.router.outbox.Notification;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An outbox row that this router has taken to send.
 *
 * @param failingSince null until the message itself, not its channel, has failed
 */
record Claim(long id, int attempts, @Nullable Instant failingSince, Notification notification) {
  Optional<Mutes.Addressee> addressee() {
    return Optional.ofNullable(notification.recipient())
        .map(
            address ->
                new Mutes.Addressee(address, notification.questionId(), notification.tags()));
  }
}
