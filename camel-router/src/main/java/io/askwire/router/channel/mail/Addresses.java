package io.askwire.router.channel.mail;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.IDN;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plain SQL can store anything as an address, so each is checked before a server sees it. */
final class Addresses {
  private static final int LONGEST = 254;
  private static final Pattern PLAIN = Pattern.compile("([\\w!#$%&'*+/=?^`{|}~.-]+)@([^@\\s]+)");

  private Addresses() {}

  /** Exactly one bare address: no list, group or display name. */
  static InternetAddress single(String text) throws AddressException {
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
