package io.askwire.router.channel.mail;

import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.TimeLimit;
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
    // Giving up on a server that may yet take the mail would send it twice.
    String reply = TimeLimit.excluding(() -> deliver(mail));
    if (mail instanceof OutgoingMail outgoing) {
      outgoing.accepted(reply);
    }
  }

  private String deliver(MimeMessage mail) {
    while (true) {
      SmtpPool.Loan loan = borrow();
      try {
        String reply = loan.connection().deliver(mail);
        pool.giveBackAfterDelivery(loan);
        return reply;
      } catch (SmtpFailure failure) {
        if (!returnAndRetry(loan, failure)) {
          throw new Undelivered(failure.outcome());
        }
      } catch (RuntimeException | Error e) {
        pool.discard(loan.connection());
        throw e;
      }
    }
  }

  /** Ends the loan. True if the connection was at fault, so that another may take the mail. */
  private boolean returnAndRetry(SmtpPool.Loan loan, SmtpFailure failure) {
    // Servers close connections that idle or have carried enough mails, which is no failure.
    if (loan.kept() && failure.mayPassOnAnotherConnection()) {
      pool.discard(loan.connection());
      if (failure.wasSilent()) {
        pool.close(); // What broke this connection has likely broken them all.
      }
      return true;
    }
    if (failure.mayMeanTooManyAtOnce() && pool.shrinkBy(loan.connection())) {
      return true;
    }
    if (failure.leavesConnectionOpen()) {
      pool.giveBack(loan);
    } else {
      pool.discard(loan.connection());
    }
    return false;
  }

  private SmtpPool.Loan borrow() {
    try {
      return pool.borrow();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Undelivered(new Outcome.TryAgain("interrupted"));
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
