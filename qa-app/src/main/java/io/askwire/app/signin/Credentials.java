package io.askwire.app.signin;

import io.askwire.app.database.Database;
import io.askwire.app.person.Person;
import io.askwire.app.settings.Access;
import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The links, sessions and tokens that are valid. Every instance of qa-app sees the same ones. */
@Singleton
public class Credentials {
  enum Kind {
    LINK(15),
    SESSION(14 * 24 * 60),
    TOKEN(365 * 24 * 60);

    private final int minutes;

    Kind(int minutes) {
      this.minutes = minutes;
    }

    Duration lifetime() {
      return Duration.ofMinutes(minutes);
    }

    private String stored() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** An API token, without its secret. */
  public record Token(long id, String name, LocalDate created, LocalDate expires) {}

  /** Anyone could claim any address under {@code open}, so what it issued counts nowhere else. */
  private static final String VALID = "kind = ? and expires_at > now() and (mode = 'open') = ?";

  /**
   * What has expired stays a while: an old link still knows where it led, and a revoked token is
   * not made again by a form that is sent twice.
   */
  private static final String ISSUE =
      """
      with expired as (delete from askwire_app.credential where expires_at < now() - interval '15 days')
      insert into askwire_app.credential (hash, kind, mode, email, note, expires_at)
      values (?, ?, ?, ?, ?, now() + ?::interval) on conflict (hash) do nothing
      """;

  private static final String HOLDER =
      """
      select email, coalesce(person.name, askwire_app.pseudonym(email, secret.value)), person.name is not null
      from askwire_app.credential left join askwire_app.person using (email)
        join askwire_app.secret on secret.name = 'pseudonym'
      where hash = ? and used_by is null and\s"""
          + VALID;
  private static final String REDEEM =
      """
      update askwire_app.credential set used_by = ?, expires_at = least(expires_at, now() + interval '1 minute')
      where hash = ? and (used_by is null or used_by = ?) and %s returning email, note
      """
          .formatted(VALID);
  private static final String TOKENS =
      "select id, note, created_at::date, expires_at::date from askwire_app.credential where email = ? and %s order by id"
          .formatted(VALID);

  private final Database database;
  private final Access access;
  private final boolean open;

  Credentials(Database database, Settings settings) {
    this.database = database;
    this.access = settings.access();
    this.open = settings.isOpen();
  }

  Secret issue(Kind kind, String email, String note) {
    return issue(kind, email, note, Secret.random());
  }

  /** Does nothing if that secret has been issued already. */
  Secret issue(Kind kind, String email, String note, Secret secret) {
    String mode = access.mode().name().toLowerCase(Locale.ROOT);
    database.change(
        ISSUE, secret.hash(), kind.stored(), mode, email, note, kind.lifetime().toString());
    return secret;
  }

  /** The settings are asked each time, so dropping a domain or an admin holds at once. */
  Optional<Person> holder(Kind kind, Secret secret) {
    return database
        .rows(
            row -> person(row.getString(1), row.getString(2), row.getBoolean(3)),
            HOLDER,
            secret.hash(),
            kind.stored(),
            open)
        .stream()
        .filter(person -> access.admits(person.email()))
        .findAny();
  }

  /**
   * Uses a link up. For a minute it still works from the same showing of its page, and no other.
   */
  Optional<Arrival> redeem(Secret link, Secret showing) {
    return arrival(REDEEM, showing.hash(), link.hash(), showing.hash(), Kind.LINK.stored(), open);
  }

  /** Whom a link was for and where it led, though it no longer works. */
  Optional<Arrival> recall(Secret link) {
    return arrival(
        "select email, note from askwire_app.credential where hash = ? and kind = 'link'",
        (Object) link.hash());
  }

  private Optional<Arrival> arrival(String query, Object... values) {
    return database
        .rows(
            row -> new Arrival(row.getString(1), new Destination(row.getString(2))), query, values)
        .stream()
        .findAny();
  }

  List<Token> tokensOf(String email) {
    return database.rows(
        row ->
            new Token(
                row.getLong(1),
                row.getString(2),
                row.getObject(3, LocalDate.class),
                row.getObject(4, LocalDate.class)),
        TOKENS,
        email,
        Kind.TOKEN.stored(),
        open);
  }

  void revoke(Secret secret) {
    database.change("delete from askwire_app.credential where hash = ?", secret.hash());
  }

  boolean revokeToken(String email, long id) {
    String revoke =
        "update askwire_app.credential set expires_at = least(expires_at, now()) where email = ? and id = ? and kind = 'token'";
    return database.change(revoke, email, id) > 0;
  }

  void signOutEverywhere(String email, boolean revokeTokens) {
    database.change(
        "update askwire_app.credential set expires_at = least(expires_at, now()) where email = ? and (kind <> 'token' or ?)",
        email,
        revokeTokens);
  }

  private Person person(String email, String name, boolean hasChosenName) {
    return new Person(email, name, hasChosenName, access.admins().contains(email));
  }
}
