package io.askwire.app.post;

import io.askwire.app.http.Refusal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for what people write. Each method returns the value to store, or refuses it. */
public final class Fields {
  public static final int MAX_TEXT = 100_000;
  public static final int MAX_TITLE = 500;
  public static final int MAX_EMAIL = 254;

  private static final String ATOM = "[a-zA-Z0-9!#$%&'*+/=?^_`{|}~-]++";
  private static final String LABEL = "(?!-)[a-zA-Z0-9-]{1,63}+(?<!-)";

  /**
   * RFC 5321's mailbox without quoting or literals, and the no-break spaces that strip() leaves.
   */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "\\h*+((?=[^@]{1,64}@)%1$s(?:\\.%1$s)*+@%2$s(?:\\.%2$s)*+)\\h*+".formatted(ATOM, LABEL));

  private Fields() {}

  public static String email(String given) {
    Matcher address = ADDRESS.matcher(storable("email", given.strip(), MAX_EMAIL));
    if (!address.matches()) {
      throw Refusal.invalid("email", "must be one plain ASCII address, such as name@example.com");
    }
    return address.group(1).toLowerCase(Locale.ROOT);
  }

  public static String text(String given) {
    if (given.chars().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c))) {
      throw Refusal.invalid("text", "is blank");
    }
    return storable("text", given, MAX_TEXT);
  }

  public static @Nullable String title(String given) {
    return given.isBlank() ? null : storable("title", given, MAX_TITLE);
  }

  /** Refuses what is too long, and what PostgreSQL could not give back exactly. */
  public static String storable(String field, String given, int maxCharacters) {
    int characters = 0;
    for (int offset = 0; offset < given.length(); ) {
      int character = given.codePointAt(offset);
      offset += Character.charCount(character);
      characters++;
      if (character == 0
          || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
        String kind = character == 0 ? "a NUL" : "a lone surrogate";
        throw Refusal.invalid(
            field, "has %s at character %s, which cannot be stored".formatted(kind, characters));
      }
    }
    if (characters > maxCharacters) {
      throw Refusal.invalid(
          field, "has %s characters, and the limit is %s".formatted(characters, maxCharacters));
    }
    return given;
  }
}
