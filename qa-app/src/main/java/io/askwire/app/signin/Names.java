package io.askwire.app.signin;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.post.Fields;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** Sets the names that stand under people's posts. */
@Singleton
class Names {
  private static final int MAX_LENGTH = 60;

  /** An @ would show an address, or feign one. The rest break lines or turn text round. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[@\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final String SET =
      """
      insert into askwire_app.person (email, name) values (?, nullif(?, ''))
      on conflict (email) do\s""";

  private final Database database;

  Names(Database database) {
    this.database = database;
  }

  /** A blank name brings the pseudonym back. */
  void choose(String email, String name) {
    database.change(SET + "update set name = excluded.name", email, label("name", name));
  }

  /** Takes the provider's name for a newcomer, if it is fit to show. */
  void suggest(String email, String name) {
    if (name.length() <= MAX_LENGTH && !FORBIDDEN.matcher(name).find()) {
      database.change(SET + "nothing", email, name.strip());
    }
  }

  static String label(String field, String given) {
    String label = Fields.storable(field, given.strip(), MAX_LENGTH);
    if (FORBIDDEN.matcher(label).find()) {
      throw Refusal.invalid(field, "must be one line of text without an @");
    }
    return label;
  }
}
