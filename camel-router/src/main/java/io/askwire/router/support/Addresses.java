package io.askwire.router.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.net.IDN;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plain SQL can store anything as an address, so each is checked before a server sees it. */
public final class Addresses {
  private static final int LONGEST = 254;
  private static final int LONGEST_NAME = 100;
  private static final Pattern PLAIN = Pattern.compile("([\\w!#$%&'*+/=?^`{|}~.-]+)@([^@\\s]+)");

  private Addresses() {}

  /** One address, bare or as {@code Name <address>}. The name may be any text. */
  public static InternetAddress named(String text) throws AddressException {
    int open = text.endsWith(">") ? text.lastIndexOf('<') : -1;
    if (open < 0) {
      return single(text);
    }
    String name = CharMatcher.anyOf("\" ").trimFrom(text.substring(0, open));
    try {
      return new InternetAddress(
          single(text.substring(open + 1, text.length() - 1)).getAddress(),
          name.isEmpty() ? null : Text.cut(name, LONGEST_NAME),
          UTF_8.name());
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }

  /** Exactly one bare address: no list, group or display name. */
  public static InternetAddress single(String text) throws AddressException {
    Matcher plain = PLAIN.matcher(text);
    if (text.length() > LONGEST || !plain.matches()) {
      throw new AddressException("not one single address");
    }
    try {
      return new InternetAddress(
          plain.group(1) + "@" + IDN.toASCII(plain.group(2), IDN.USE_STD3_ASCII_RULES), true);
    } catch (IllegalArgumentException e) {
      throw new AddressException("not one single address");
    }
  }
}
