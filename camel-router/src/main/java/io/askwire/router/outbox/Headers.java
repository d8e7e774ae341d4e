package io.askwire.router.outbox;

import java.util.List;
import org.apache.camel.Message;

/** The headers of a stored message that mean something to Askwire itself. */
public final class Headers {
  /**
   * The one address that a message goes to. A change gives each address one message on a channel.
   */
  public static final String TO = "To";

  public static final String SUBJECT = "Subject";

  /** The HTML alternative to a mail's text. */
  public static final String HTML = "AskwireHtml";

  /** The same on every attempt. A rule may set it; else it is derived from the change. */
  public static final String MESSAGE_ID = "AskwireMessageId";

  /** Set where a person is told for following a tag, which is what unsubscribing then ends. */
  public static final String FOR_TAG = "AskwireForTag";

  /** What the far side said on taking the message, for the ledger. A channel may set it. */
  public static final String REPLY = "AskwireReply";

  private Headers() {}

  /** The question's tags if the message is sent for following one of them, and else none. */
  public static List<String> tagsBehind(Message message, List<String> tags) {
    return message.getHeader(FOR_TAG) == null ? List.of() : tags;
  }

  public static boolean isCamels(String name) {
    return name.regionMatches(true, 0, "Camel", 0, 5);
  }

  public static boolean isAskwires(String name) {
    return name.regionMatches(true, 0, "Askwire", 0, 7);
  }
}
