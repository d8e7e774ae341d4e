package io.askwire.router.delivery;

import io.askwire.router.outbox.Notification;
import java.time.Instant;
import java.util.List;
import java.util.Map;

final class Claims {
  private Claims() {}

  static Claim claim(long id, long question) {
    return claim(id, question, "user" + id + "@example.com", null);
  }

  static Claim claim(long id, long question, String to, Instant failingSince) {
    return new Claim(
        id,
        0,
        failingSince,
        new Notification(
            "mail",
            "m" + id,
            "rule",
            "answer.created",
            question,
            null,
            List.of(),
            Instant.EPOCH,
            Map.of("To", to),
            ""));
  }
}
