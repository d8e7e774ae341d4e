package io.askwire.app.signin;

import io.askwire.app.http.Refusal;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.Mailer;
import jakarta.enterprise.context.ApplicationScoped;
import org.jboss.logging.Logger;

/** Hands sign-in links straight to the SMTP server: the router's outbox would store them. */
@ApplicationScoped
class LinkMail {
  private static final Logger LOG = Logger.getLogger(LinkMail.class);
  private static final String TEXT =
      """
      Open this link to sign in to Askwire:

      %s

      It works once, for %s minutes. If you did not ask for it, ignore this mail.
      """;

  private final Credentials credentials;
  private final Mailer mailer;
  private final Settings settings;

  LinkMail(Credentials credentials, Mailer mailer, Settings settings) {
    this.credentials = credentials;
    this.mailer = mailer;
    this.settings = settings;
  }

  void send(String email, Destination next) {
    Secret secret = credentials.issue(Kind.LINK, email, next.path());
    // In the query, since an error is logged with its request's path.
    String text =
        TEXT.formatted(
            settings.link("/sign-in/link?token=" + secret.text()),
            Kind.LINK.lifetime().toMinutes());
    try {
      mailer.send(
          Mail.withText(email, "Sign in to Askwire", text)
              .addHeader("Auto-Submitted", "auto-generated"));
    } catch (RuntimeException failed) {
      credentials.revoke(secret);
      // A content filter may quote the link in its refusal.
      LOG.warnf(
          "A sign-in link was not sent; check ASKWIRE_SMTP_URL: %s",
          failed.toString().replace(secret.text(), secret.toString()));
      throw Refusal.of(503, "The mail could not be sent. Try again shortly.");
    }
  }
}
