package io.askwire.launcher.inbox;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.SharedByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Properties;

/** A mail as it arrived. It is parsed only when someone looks at it. */
@SuppressWarnings("ArrayRecordComponent") // Mails are never compared or changed.
record Mail(String id, Instant received, String helo, String from, List<String> to, byte[] data)
    implements Shelf.Item {
  private static final Session SESSION = Session.getInstance(new Properties());

  MimeMessage parse() throws MessagingException {
    return new MimeMessage(SESSION, new SharedByteArrayInputStream(data));
  }

  @Override
  public long bytes() {
    return data.length + 300L * (1 + to.size());
  }
}
