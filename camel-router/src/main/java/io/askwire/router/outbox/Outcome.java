package io.askwire.router.outbox;

import java.time.Instant;
import java.util.function.UnaryOperator;

/** What became of one attempt to deliver a message. */
public sealed interface Outcome {
  /** The far side's words, or the cause of the failure. */
  String reply();

  record Delivered(String reply) implements Outcome {}

  /** Not sent, since its recipient does not want it or does not exist. */
  record Withheld(String reply) implements Outcome {}

  /**
   * This message may get through later, and others may now: SMTP 4xx, HTTP 5xx, a broken
   * connection.
   */
  record TryAgain(String reply) implements Outcome {}

  /** Trying again cannot help, so the message is parked for an operator. */
  record Refused(String reply) implements Outcome {}

  /**
   * No message can get through, so the channel waits as a whole: no connection, a bad login, HTTP
   * 429.
   */
  record ChannelDown(String reply, Instant notBefore) implements Outcome {
    public ChannelDown(String reply) {
      this(reply, Instant.EPOCH);
    }
  }

  /**
   * A refusal that is not plainly about this message: a quota, a denied relay. The channel waits as
   * a whole, and this message steps aside in case it was to blame after all.
   */
  record ProbablyDown(String reply) implements Outcome {}

  /** No connection was free, so nothing was tried. The message goes back in line. */
  record Busy() implements Outcome {
    @Override
    public String reply() {
      return "every connection is in use";
    }
  }

  default Outcome withReply(UnaryOperator<String> edit) {
    String edited = edit.apply(reply());
    if (this instanceof ChannelDown down) {
      return new ChannelDown(edited, down.notBefore());
    }
    if (this instanceof Busy) {
      return this;
    }
    if (this instanceof ProbablyDown) {
      return new ProbablyDown(edited);
    }
    if (this instanceof Withheld) {
      return new Withheld(edited);
    }
    if (this instanceof TryAgain) {
      return new TryAgain(edited);
    }
    return this instanceof Refused ? new Refused(edited) : new Delivered(edited);
  }

  /** What an HTTP status other than 2xx says about trying again. */
  static Outcome ofHttpFailure(int status, String body, Instant notBefore) {
    String reply = ("HTTP " + status + " " + body).strip();
    return switch (status) {
      case 401, 402, 407, 429 -> new ChannelDown(reply, notBefore);
      case 408, 409, 425 -> new TryAgain(reply);
      default -> status >= 500 ? new TryAgain(reply) : new Refused(reply);
    };
  }
}
