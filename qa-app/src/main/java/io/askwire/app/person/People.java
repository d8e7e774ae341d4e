package io.askwire.app.person;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** What people are called. */
@Singleton
public class People {
  private static final String NAMES =
      """
      select given, coalesce(person.name, askwire_app.pseudonym(given, secret.value))
      from unnest(?::text[]) given
        join askwire_app.secret on secret.name = 'pseudonym'
        left join askwire_app.person on person.email = lower(given)
      """;

  private final Database database;

  People(Database database) {
    this.database = database;
  }

  /** A name for each address, in one query. Whoever has chosen none gets a pseudonym. */
  public Map<String, String> namesOf(Collection<String> emails) {
    if (emails.isEmpty()) {
      return Map.of();
    }
    Object given = emails.stream().distinct().toArray(String[]::new);
    return database
        .rows(row -> Map.entry(row.getString(1), row.getString(2)), NAMES, given)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
