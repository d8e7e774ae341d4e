package io.askwire.launcher.inbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.subethamail.smtp.MessageContext;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** An SMTP server on a free loopback port, which accepts mail for anyone. */
final class MailServer implements AutoCloseable {
  static final int MAX_MAIL_BYTES = 8 << 20;

  private final SMTPServer server;

  MailServer(Consumer<Mail> recipient) {
    server =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .softwareName("Askwire inbox")
            .serverSocketFactory(PromptServerSocket::new)
            .backlog(256)
            .connectionTimeout(30, TimeUnit.MINUTES)
            .maxMessageSize(MAX_MAIL_BYTES)
            .insertReceivedHeaders(false)
            .messageHandlerFactory(context -> new Delivery(context, recipient))
            .build();
    server.start();
  }

  int port() {
    return server.getPortAllocated();
  }

  @Override
  public void close() {
    server.stop();
  }

  /** Its connections send each reply at once, without Nagle's delay. */
  private static final class PromptServerSocket extends ServerSocket {
    PromptServerSocket() throws IOException {}

    @Override
    public Socket accept() throws IOException {
      var socket = super.accept();
      socket.setTcpNoDelay(true);
      return socket;
    }
  }

  private static final class Delivery implements MessageHandler {
    private final String helo;
    private final Consumer<Mail> recipient;
    private final List<String> to = new ArrayList<>();
    private String from = "";

    Delivery(MessageContext context, Consumer<Mail> recipient) {
      helo = context.getHelo().orElse("");
      this.recipient = recipient;
    }

    @Override
    public void from(String address) {
      from = address;
    }

    @Override
    public void recipient(String address) {
      to.add(address);
    }

    @Override
    public String data(InputStream stream) throws IOException, RejectException {
      var data = stream.readNBytes(MAX_MAIL_BYTES);
      // The rest must be read, or the server would take it for commands.
      if (stream.transferTo(OutputStream.nullOutputStream()) > 0) {
        throw new RejectException(552, "5.3.4 The inbox takes mails of up to 8 MiB");
      }
      var id = UUID.randomUUID().toString();
      recipient.accept(new Mail(id, Instant.now(), helo, from, List.copyOf(to), data));
      return "Ok";
    }

    @Override
    public void done() {}
  }
}
