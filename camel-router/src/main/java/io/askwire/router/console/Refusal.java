package io.askwire.router.console;

import static java.util.Objects.requireNonNull;

import io.askwire.router.support.Json;
import java.util.HashMap;
import java.util.Map;

/** A request that is not served, and why. */
final class Refusal extends RuntimeException {
  private final int status;

  Refusal(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
  }

  Reply reply(boolean asJson) {
    String reason = requireNonNull(getMessage());
    Map<String, String> headers = new HashMap<>();
    headers.put("Content-Type", asJson ? "application/problem+json" : "text/plain; charset=utf-8");
    if (status == 401) {
      headers.put("WWW-Authenticate", "Basic realm=\"Askwire console\", charset=\"UTF-8\"");
    }
    return new Reply(
        status,
        headers,
        asJson ? Json.write(Map.of("status", status, "detail", reason)) : reason + "\n");
  }
}
