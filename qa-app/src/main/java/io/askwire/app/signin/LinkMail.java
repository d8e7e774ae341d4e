package io.askwire.app.signin;

import io.askwire.app.http.Refusal;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import org.jboss.logging.Logger;

/** Hands sign-in links straight to the SMTP server: the router's outbox would store them. */
@ApplicationScoped
class LinkMail {
  private static final Logger LOG = Logger.getLogger(LinkMail.class);
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final String TEXT =
      """
      Open this link to sign in to Askwire:

      %s

      It works once, for %s minutes. If you did not ask for it, ignore this mail.
      """;

  private final Credentials credentials;
  private final ReactiveMailer mailer;
  private final Context loop;
  private final Settings settings;

  LinkMail(Credentials credentials, ReactiveMailer mailer, Vertx vertx, Settings settings) {
    this.credentials = credentials;
    this.mailer = mailer;
    this.loop = VertxContext.getRootContext(vertx.getOrCreateContext());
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
      deliver(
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

  /** On one event loop: driven from several threads, the client now and then misses a reply. */
  private void deliver(Mail mail) {
    Uni.createFrom()
        .deferred(() -> mailer.send(mail))
        .runSubscriptionOn(task -> loop.runOnContext(now -> task.run()))
        .await()
        .atMost(PATIENCE);
  }
}
