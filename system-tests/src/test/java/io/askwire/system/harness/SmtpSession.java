package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.system.harness.SmtpServer.Attempt;
import io.askwire.system.harness.SmtpServer.Security;
import io.askwire.system.harness.SmtpServer.Step;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLSocket;

/** One connection to the {@link SmtpServer}. It offers AUTH even in the clear, as a lure. */
final class SmtpSession {
  private final SmtpServer server;
  private final boolean overLimit;
  private final SmtpServer.Offer offer;
  private final List<String> recipients = new ArrayList<>();
  private Socket socket;
  private BufferedReader in;
  private String sender = "";

  SmtpSession(SmtpServer server, Socket socket, boolean overLimit) {
    this.server = server;
    this.socket = socket;
    this.overLimit = overLimit;
    offer = server.offer;
  }

  void run() {
    try (Socket plain = socket) {
      plain.setTcpNoDelay(true);
      use(offer.security() == Security.TLS ? handshake() : plain);
      boolean open =
          decide(Step.GREETING, "", overLimit ? "421 Too many connections" : "220 test ESMTP");
      while (open) {
        open = obey(readLine());
      }
    } catch (IOException | GeneralSecurityException ended) {
      // The client left or did not trust the certificate, or the test dropped the line.
    }
    offer.endedSessions().incrementAndGet();
  }

  private boolean obey(String line) throws IOException, GeneralSecurityException {
    String[] words = line.split(" ", -1);
    String address = line.replaceFirst("^[^<]*<(.*)>.*$", "$1");
    switch (words[0].toUpperCase(Locale.ROOT)) {
      case "EHLO" ->
          reply("250-test\r\n" + (offersTls() ? "250-STARTTLS\r\n" : "") + "250 AUTH PLAIN");
      case "STARTTLS" -> {
        reply(offersTls() ? "220 Go ahead" : "502 Not offered");
        if (offersTls()) {
          use(handshake());
        }
      }
      case "AUTH" -> login(words.length > 2 ? words[2] : ask("334 "));
      case "MAIL" -> {
        sender = address;
        recipients.clear();
        decide(Step.SENDER, address, "250 OK");
      }
      case "RCPT" -> {
        if (decide(Step.RECIPIENT, address, "250 OK")) {
          recipients.add(address);
        }
      }
      case "DATA" -> reply(receiveWithinLimit());
      case "HELO", "RSET", "NOOP" -> reply("250 OK");
      case "QUIT" -> {
        reply("221 Bye");
        return false;
      }
      default -> reply("500 Unknown command");
    }
    return true;
  }

  private void login(String encoded) throws IOException {
    String[] fields = new String(Base64.getDecoder().decode(encoded), UTF_8).split("\0", -1);
    decide(Step.LOGIN, fields[1] + ":" + fields[2], "235 Welcome");
  }

  private String receiveWithinLimit() throws IOException {
    int most = server.mostMailsAtOnce;
    if (server.mailsUnderWay.getAndUpdate(count -> Math.min(count + 1, most)) >= most) {
      return receive("432 4.3.2 Concurrent connections limit exceeded");
    }
    try {
      return receive("250 Queued");
    } finally {
      server.mailsUnderWay.decrementAndGet();
    }
  }

  private String receive(String usualReply) throws IOException {
    var raw = new StringBuilder();
    for (String line = ask("354 Go ahead"); !line.equals("."); line = readLine()) {
      raw.append(line, line.startsWith(".") ? 1 : 0, line.length()).append("\r\n");
    }
    var mail =
        new Mail(sender, List.copyOf(recipients), raw.toString(), encrypted(), System.nanoTime());
    String reply = judge(Step.MESSAGE, mail.to(), usualReply);
    if (reply.startsWith("2")) {
      server.mails.add(mail);
      if (server.linesToDrop.getAndUpdate(left -> Math.max(left - 1, 0)) > 0) {
        throw new EOFException();
      }
    } else {
      server.refusedMails.add(mail);
    }
    Optional.ofNullable(server.heldVerdicts.get(mail.to())).ifPresent(CompletableFuture::join);
    return reply;
  }

  private boolean decide(Step step, String argument, String usualReply) throws IOException {
    String reply = judge(step, argument, usualReply);
    reply(reply);
    return reply.startsWith("2");
  }

  private String judge(Step step, String argument, String usualReply) {
    String reply = server.refusal(step, argument).orElse(usualReply);
    server.attempts.add(new Attempt(step, argument, encrypted(), reply, Instant.now()));
    return reply;
  }

  private String ask(String prompt) throws IOException {
    reply(prompt);
    return readLine();
  }

  private void reply(String reply) throws IOException {
    server.awake.join();
    LockSupport.parkNanos(server.delay.toNanos());
    socket.getOutputStream().write((reply + "\r\n").getBytes(ISO_8859_1));
  }

  private String readLine() throws IOException {
    String line = in.readLine();
    if (line == null) {
      throw new EOFException();
    }
    return line;
  }

  private Socket handshake() throws IOException, GeneralSecurityException {
    return offer.certificate().serverContext().getSocketFactory().createSocket(socket, null, true);
  }

  private void use(Socket next) throws IOException {
    socket = next;
    in = new BufferedReader(new InputStreamReader(next.getInputStream(), ISO_8859_1));
  }

  private boolean offersTls() {
    return offer.security() == Security.STARTTLS && !encrypted();
  }

  private boolean encrypted() {
    return socket instanceof SSLSocket;
  }
}
