package io.askwire.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Adds an app that signs people in by mail, on the same database as the open one. */
public abstract class GuardedApp extends SharedApp {
  protected static final int WRITES_PER_MINUTE = 10;

  protected static Mailbox mailbox;
  protected static App guarded;

  @BeforeAll
  static void startGuardedOnce() throws IOException {
    if (guarded == null) {
      mailbox = new Mailbox();
      guarded =
          new App(
              postgres,
              Map.of(
                  "ASKWIRE_AUTH", "",
                  "ASKWIRE_SMTP_URL", mailbox.url(),
                  "ASKWIRE_ALLOWED_DOMAINS", "@Example.com; example.org,",
                  "ASKWIRE_ADMINS", "Root@example.com",
                  "ASKWIRE_WRITES_PER_MINUTE", Integer.toString(WRITES_PER_MINUTE)));
      Runtime.getRuntime().addShutdownHook(new Thread(guarded::close));
      guarded.awaitReady();
    }
  }

  @BeforeEach
  void forgetEveryone() throws SQLException {
    postgres.execute(
        "delete from askwire_app.credential; delete from askwire_app.allowance; delete from askwire_app.person");
    mailbox.empty();
  }

  protected static String askForLink(String email, String next) {
    assertThat(new Visitor(guarded).submit("/sign-in", "email", email, "next", next).status())
        .isEqualTo(200);
    List<String> links = mailbox.linksTo(email);
    return links.get(links.size() - 1);
  }

  protected static Visitor signedIn(String email) {
    Visitor visitor = new Visitor(guarded);
    assertThat(visitor.redeem(askForLink(email, "/")).status()).isEqualTo(303);
    return visitor;
  }
}
