package io.askwire.router.outbox;

import java.util.Optional;
import java.util.regex.Pattern;

/** Which of a message's headers a mail carries, besides {@code To} and {@code Subject}. */
public final class MailHeaders {
  private static final Pattern ADDRESS = Pattern.compile("(?i)From|Reply-To|Sender");
  private static final Pattern TEXT =
      Pattern.compile(
          "(?i)X-[\\w-]{1,60}|List-(Id|Archive|Help|Owner|Post|Subscribe)|Importance|Priority|Precedence|Sensitivity|Keywords|Comments|Organization|Content-Language|Feedback-ID");
  private static final Pattern RECIPIENTS = Pattern.compile("(?i)B?cc");
  private static final Pattern WRITTEN_BY_ASKWIRE =
      Pattern.compile(
          "(?i)Message-ID|Date|In-Reply-To|References|Auto-Submitted|List-Unsubscribe(-Post)?|MIME-Version|Return-Path");

  private MailHeaders() {}

  public static boolean isAddress(String name) {
    return ADDRESS.matcher(name).matches();
  }

  public static boolean isText(String name) {
    return TEXT.matcher(name).matches();
  }

  /** Why a header that means something in a mail cannot be set. */
  public static Optional<String> whyRefused(String name) {
    if (RECIPIENTS.matcher(name).matches()) {
      return Optional.of(
          "a mail has one recipient, with an unsubscribe link of their own, and no %s: send each person a message with To"
              .formatted(name));
    }
    return WRITTEN_BY_ASKWIRE.matcher(name).matches()
        ? Optional.of("Askwire writes a mail's " + name + " itself")
        : Optional.empty();
  }
}
