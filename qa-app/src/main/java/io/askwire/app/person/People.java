package io.askwire.app.person;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** What people are called. */
@Singleton
public class People {
  private static final String NAMES =
      """
      select given, coalesce(person.name, askwire_app.pseudonym(given, secret.value))
      from unnest(?) given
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
    return database.withConnection(
        connection -> {
          try (PreparedStatement query = connection.prepareStatement(NAMES)) {
            query.setArray(1, connection.createArrayOf("text", emails.toArray()));
            Map<String, String> names = new HashMap<>();
            try (ResultSet rows = query.executeQuery()) {
              while (rows.next()) {
                names.put(rows.getString(1), rows.getString(2));
              }
            }
            return names;
          }
        });
  }
}
