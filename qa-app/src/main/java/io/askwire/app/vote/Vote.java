package io.askwire.app.vote;

import io.askwire.app.http.JsonBody;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A vote as the voter sends it. */
public record Vote(
    @Schema(description = "The voter; read under ASKWIRE_AUTH=open only") @Nullable String email,
    @Schema(required = true, minimum = "-1", maximum = "1", description = "0 takes the vote back")
        long value) {

  /** A vote, and the score that the post then has. */
  public record Counted(long value, long score) {}

  public static Vote from(JsonBody body) {
    return new Vote(body.optional("email").orElse(null), body.wholeNumber("value"));
  }
}
