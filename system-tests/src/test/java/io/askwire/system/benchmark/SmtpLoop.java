package io.askwire.system.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.askwire.system.harness.Mail;
import io.askwire.system.harness.SmtpSink;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.Collections;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Sends copies of one finished mail over kept connections, and stores nothing. */
record SmtpLoop(SmtpSink smtp, Mail mail) {
  private static final Session SESSION = Session.getInstance(new Properties());
  private static final AtomicLong IDS = new AtomicLong();

  double secondsToSend(int copies, int connections) throws Exception {
    var left = new AtomicInteger(copies);
    var threads = Executors.newFixedThreadPool(connections);
    try {
      var watch = new Stopwatch();
      Callable<Void> sender = () -> sendWhileAny(left);
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(connections, sender))) {
        done.get();
      }
      return watch.seconds();
    } finally {
      threads.shutdown();
    }
  }

  private Void sendWhileAny(AtomicInteger left) throws MessagingException {
    var message =
        new MimeMessage(SESSION, new ByteArrayInputStream(mail.raw().getBytes(ISO_8859_1)));
    var recipients = message.getAllRecipients();
    try (Transport transport = SESSION.getTransport("smtp")) {
      transport.connect("127.0.0.1", URI.create(smtp.url()).getPort(), null, null);
      while (left.getAndDecrement() > 0) {
        message.setHeader("Message-ID", "<" + IDS.incrementAndGet() + "@example.com>");
        transport.sendMessage(message, recipients);
      }
    }
    return null;
  }
}
