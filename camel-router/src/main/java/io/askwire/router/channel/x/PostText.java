package io.askwire.router.channel.x;

import com.twitter.twittertext.TwitterTextParser;
import io.askwire.router.support.Text;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;

/**
 * Makes any text fit to post: it mentions, tags and links nothing, and is no longer than X allows.
 */
public final class PostText {
  private static final int LONGEST = 280;

  /**
   * More than can ever fit, even in emoji of several code points each; spares the parser a long
   * text.
   */
  private static final int MOST_CHARS_READ = 4000;

  /** Invisible, and ends whatever X would otherwise read as a name, a tag or a domain. */
  private static final String WORD_JOINER = "\u2060";

  private static final Pattern URL = Pattern.compile("(?i)https?://\\S+");
  private static final Pattern SIGIL = Pattern.compile("[@＠#＃$](?=[^\\s\\u2060])");
  private static final Pattern DOMAIN_DOT = Pattern.compile("(?<=\\S)\\.(?=\\p{L})");
  private static final Pattern NOT_POSTABLE =
      Pattern.compile("[\\ufffe\\ufeff\\uffff\\u202a-\\u202e]");

  private PostText() {}

  public static void defuseBody(Exchange exchange) {
    exchange.getMessage().setBody(of(exchange.getMessage().getBody(String.class)));
  }

  static String of(String text) {
    String safe = NOT_POSTABLE.matcher(Text.cut(text.strip(), MOST_CHARS_READ)).replaceAll("");
    safe = URL.matcher(safe).replaceAll("[link]");
    safe = SIGIL.matcher(safe).replaceAll("$0" + WORD_JOINER);
    safe = DOMAIN_DOT.matcher(safe).replaceAll("$0" + WORD_JOINER);
    return fits(safe) ? safe : longestFittingCut(safe);
  }

  private static String longestFittingCut(String text) {
    int fitting = 0;
    int tooMany = LONGEST;
    while (tooMany - fitting > 1) {
      int middle = (fitting + tooMany) / 2;
      if (fits(Text.cut(text, middle))) {
        fitting = middle;
      } else {
        tooMany = middle;
      }
    }
    return Text.cut(text, fitting);
  }

  private static boolean fits(String text) {
    return text.length() <= MOST_CHARS_READ
        && TwitterTextParser.parseTweet(text).weightedLength <= LONGEST;
  }
}
