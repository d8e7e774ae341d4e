package io.askwire.router.channel.mail;

import io.askwire.router.channel.mail.SmtpConnection.Stage;
import io.askwire.router.outbox.Outcome;
import java.util.regex.Pattern;

/** A mail that the server did not take, and whose fault that is. */
final class SmtpFailure extends Exception {
  private static final int NO_REPLY = 0;
  private static final int CLOSING = 421;
  private static final int LOGIN_REQUIRED = 530;

  /**
   * Postfix and others keep their verdict on the sender or the client until a recipient is named.
   */
  private static final Pattern BLAMES_US =
      Pattern.compile(
          "(?i)^\\d{3}[ -]5\\.1\\.[78] |sender (address|verify)|client host|helo command");

  private final Stage stage;
  private final int code;
  private final String reply;

  SmtpFailure(Stage stage, int code, String reply) {
    super(reply, null, false, false);
    this.stage = stage;
    this.code = code;
    this.reply = reply;
  }

  /** True if nothing of the mail itself was sent, so another connection can take it at once. */
  boolean cameBeforeTheMail() {
    return stage == Stage.SENDER;
  }

  boolean wasSilent() {
    return code == NO_REPLY;
  }

  boolean leavesConnectionUsable() {
    return stage == Stage.RECIPIENT && !wasSilent() && code != CLOSING;
  }

  Outcome outcome() {
    if (stage == Stage.SENDER) {
      return new Outcome.ChannelDown(reply);
    }
    // Such a verdict may be for this recipient alone, so it neither parks the mail nor stops the
    // others.
    boolean blamesUs = code == LOGIN_REQUIRED || BLAMES_US.matcher(reply).find();
    return code >= 500 && !blamesUs ? new Outcome.Refused(reply) : new Outcome.TryAgain(reply);
  }
}
