package io.askwire.router.channel.mail;

import io.askwire.router.channel.mail.SmtpConnection.Stage;
import io.askwire.router.outbox.Outcome;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mail that the server did not take, and whose fault that is. It is the mail's only where the
 * stage and the enhanced status code (RFC 3463) plainly say so. Words are read where there is no
 * such code, and a wording that is not known here makes the mail wait.
 */
final class SmtpFailure extends Exception {
  private static final int NO_REPLY = 0;
  private static final int CLOSING = 421;
  private static final Pattern ENHANCED_CODE =
      Pattern.compile("^\\d{3}[ -]#?[45]\\.(\\d{1,3}\\.\\d{1,3})\\b");

  private static final Pattern BAD_ADDRESS = Pattern.compile("1\\.([1-46]|10)");
  private static final Pattern MAILBOX = Pattern.compile("2\\.[12]");
  private static final Pattern BAD_CONTENT = Pattern.compile("2\\.3|3\\.4|6\\.\\d+");

  /** No code, or one that servers give for anything. */
  private static final Pattern VAGUE = Pattern.compile("|[0-25]\\.0|7\\.[01]");

  private static final Pattern RECIPIENT_WORDS =
      words(
          "(no such|unknown|invalid|bad|not a valid) (user|recipient|mailbox|address)|(user|recipient|address) (unknown|not found)|mailbox|unrouteable|does not exist|gr[ae]ylist");
  private static final Pattern CONTENT_WORDS =
      words("too (large|big)|size|virus|malware|attachment|content|(like|as) spam");
  private static final Pattern ACCOUNT_WORDS =
      words(
          "sender|sending|from address|submission|relay|authenticat|your (account|ip|domain)|client host");
  private static final Pattern LIMIT_WORDS =
      words("limit|quota|\\brate\\b|too many|block|\\bip\\b|denied");
  private static final Pattern TOO_MANY_AT_ONCE =
      words(
          "^(421|432)|^4\\d\\d[ -]4\\.3\\.2 |^4.*(concurren|simultaneous|too many (connections|sessions))");

  private final Stage stage;
  private final int code;
  private final String reply;

  SmtpFailure(Stage stage, int code, String reply) {
    super(reply, null, false, false);
    this.stage = stage;
    this.code = code;
    this.reply = reply;
  }

  /** True if the server has had enough of this connection, before anything of the mail was sent. */
  boolean mayPassOnAnotherConnection() {
    return stage == Stage.SENDER
        && (code / 100 != 4 || code == CLOSING || reply.matches("(?is).*(connection|session).*"));
  }

  boolean mayMeanTooManyAtOnce() {
    return TOO_MANY_AT_ONCE.matcher(reply).find();
  }

  boolean wasSilent() {
    return code == NO_REPLY;
  }

  boolean leavesConnectionOpen() {
    return !wasSilent() && code != CLOSING;
  }

  Outcome outcome() {
    if (stage == Stage.SENDER) {
      return new Outcome.ChannelDown(reply);
    }
    if (wasSilent()) {
      return new Outcome.TryAgain(reply);
    }
    if (!isAboutThisMail()) {
      return new Outcome.ProbablyDown(reply);
    }
    return code >= 500 ? new Outcome.Refused(reply) : new Outcome.TryAgain(reply);
  }

  private boolean isAboutThisMail() {
    Matcher enhanced = ENHANCED_CODE.matcher(reply);
    String detail = enhanced.find() ? enhanced.group(1) : "";
    if (BAD_ADDRESS.matcher(detail).matches() || BAD_CONTENT.matcher(detail).matches()) {
      return true;
    }
    // An address may hold any word.
    String text = reply.replaceAll("\\S{0,64}@\\S*", "");
    if (code == CLOSING || ACCOUNT_WORDS.matcher(text).find()) {
      return false;
    }
    boolean isVague = VAGUE.matcher(detail).matches();
    // After the content, a full mailbox is the sender's own.
    return stage == Stage.RECIPIENT
        ? MAILBOX.matcher(detail).matches()
            || (isVague
                && RECIPIENT_WORDS.matcher(text).find()
                && !LIMIT_WORDS.matcher(text).find())
        : isVague
            && (CONTENT_WORDS.matcher(text).find()
                || text.matches("(?is).*(no such|unknown) user.*"));
  }

  private static Pattern words(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }
}
