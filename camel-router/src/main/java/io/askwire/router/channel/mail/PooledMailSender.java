package io.askwire.router.channel.mail;

import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import jakarta.mail.internet.MimeMessage;
import java.time.Clock;
import org.apache.camel.component.mail.DefaultJavaMailSender;

/** camel-mail's {@code javaMailSender}, on kept connections: its own opens one for each mail. */
public final class PooledMailSender extends DefaultJavaMailSender implements AutoCloseable {
  private final SmtpPool pool;

  public PooledMailSender(SmtpServer server, Clock clock) {
    pool = new SmtpPool(server, clock);
  }

  @Override
  public void send(MimeMessage mail) {
    try {
      String reply = deliver(mail);
      if (mail instanceof OutgoingMail outgoing) {
        outgoing.accepted(reply);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Undelivered(new Outcome.TryAgain("interrupted"));
    }
  }

  private String deliver(MimeMessage mail) throws InterruptedException {
    while (true) {
      SmtpPool.Loan loan = pool.borrow();
      boolean usable = false;
      try {
        String reply = loan.connection().deliver(mail);
        usable = true;
        return reply;
      } catch (SmtpFailure failure) {
        usable = failure.leavesConnectionUsable();
        // Servers close connections that idle or have carried enough mails, which is no failure.
        if (!loan.kept() || !failure.cameBeforeTheMail()) {
          throw new Undelivered(failure.outcome());
        }
        if (failure.wasSilent()) {
          pool.close(); // What broke this connection has likely broken them all.
        }
      } finally {
        if (usable) {
          pool.giveBack(loan.connection());
        } else {
          pool.discard(loan.connection());
        }
      }
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
