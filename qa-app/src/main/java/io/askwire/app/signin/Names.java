package io.askwire.app.signin;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.post.Fields;
import jakarta.inject.Singleton;
import java.text.Normalizer;
import java.util.Locale;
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

  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\p{Cf}\\p{Z}\\u0300-\\u036f\\ufe00-\\ufe0f\\u115f\\u1160\\u2800\\u3164\\uffa0]");
  private static final Pattern PSEUDONYM = Pattern.compile("member\\p{XDigit}{6}");

  /** An imported author's name is free for its owner to take. */
  private static final String OTHERS =
      "select name from askwire_app.person where name is not null and email <> ? and email not like '%.invalid'";

  private final Database database;

  Names(Database database) {
    this.database = database;
  }

  /** A blank name brings the pseudonym back. */
  void choose(String email, String name) {
    String label = label("name", name);
    if (!label.isEmpty() && likeness(label).isEmpty()) {
      throw Refusal.invalid("name", "has nothing that can be seen");
    }
    if (!setIfFree(email, label, "update set name = excluded.name")) {
      throw Refusal.invalid("name", "is taken, or looks like one that is");
    }
  }

  /** Takes the provider's name for a newcomer, if it is fit to show. */
  void suggest(String email, String name) {
    if (name.length() <= MAX_LENGTH
        && !FORBIDDEN.matcher(name).find()
        && !likeness(name).isEmpty()) {
      var unused = setIfFree(email, name.strip(), "nothing");
    }
  }

  private boolean setIfFree(String email, String name, String onConflict) {
    String wanted = likeness(name);
    return database.withConnection(
        session ->
            session.inTransaction(
                sql -> {
                  sql.change(
                      "select pg_advisory_xact_lock('askwire_app.person'::regclass::oid::bigint)");
                  boolean isFree =
                      name.isEmpty()
                          || !(PSEUDONYM.matcher(wanted).matches()
                              || sql.strings(OTHERS, email).stream()
                                  .map(Names::likeness)
                                  .anyMatch(wanted::equals));
                  if (isFree) {
                    sql.change(SET + onConflict, email, name);
                  }
                  return isFree;
                }));
  }

  /** What is left of a name without case, accents, spaces and what cannot be seen. */
  private static String likeness(String name) {
    return INVISIBLE
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  static String label(String field, String given) {
    String label = Fields.storable(field, given.strip(), MAX_LENGTH);
    if (FORBIDDEN.matcher(label).find()) {
      throw Refusal.invalid(field, "must be one line of text without an @");
    }
    return label;
  }
}
