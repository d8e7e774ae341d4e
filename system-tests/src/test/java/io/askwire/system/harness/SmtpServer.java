package io.askwire.system.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** An SMTP server that records what it is sent, and misbehaves on request. */
public final class SmtpServer implements AutoCloseable {
  /** The points of a conversation at which the server can refuse. */
  public enum Step {
    GREETING,
    LOGIN,
    SENDER,
    RECIPIENT,
    MESSAGE
  }

  public enum Security {
    NONE,
    STARTTLS,
    TLS
  }

  /** The argument is {@code user:password} for a login, else an address or empty. */
  public record Attempt(Step step, String argument, boolean encrypted, String reply, Instant at) {}

  /** The security that new connections meet, and how many of them have ended. */
  record Offer(Security security, Certificate certificate, AtomicInteger endedSessions) {}

  private record Trigger(Step step, String argument) {}

  final Queue<Mail> mails = new ConcurrentLinkedQueue<>();
  final Queue<Mail> refusedMails = new ConcurrentLinkedQueue<>();
  final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
  volatile Offer offer = new Offer(Security.NONE, null, new AtomicInteger());
  volatile Duration delay = Duration.ZERO;
  volatile CompletableFuture<Void> awake = CompletableFuture.completedFuture(null);
  final AtomicInteger linesToDrop = new AtomicInteger();

  final Map<String, CompletableFuture<Void>> heldVerdicts = new ConcurrentHashMap<>();
  final AtomicInteger mailsUnderWay = new AtomicInteger();
  volatile int mostMailsAtOnce = Integer.MAX_VALUE;
  private final int port = Machine.freePort();
  private final Map<Trigger, String> refusals = new ConcurrentHashMap<>();
  private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
  private volatile int connectionLimit = Integer.MAX_VALUE;
  private ServerSocket listener;

  public SmtpServer() {
    up();
  }

  public int port() {
    return port;
  }

  public String url() {
    return "smtp://127.0.0.1:" + port;
  }

  /** Every mail accepted so far, oldest first. */
  public List<Mail> mails() {
    return List.copyOf(mails);
  }

  /** The mails accepted since the last call. It forgets them, and all attempts, to save memory. */
  public List<Mail> takeMails() {
    attempts.clear();
    refusedMails.clear();
    return Stream.generate(mails::poll).takeWhile(Objects::nonNull).toList();
  }

  /** The mails that were sent whole and then refused. */
  public List<Mail> refusedMails() {
    return List.copyOf(refusedMails);
  }

  public List<Attempt> attempts(Step step) {
    return attempts.stream().filter(attempt -> attempt.step() == step).toList();
  }

  /** Gives this reply at every such step. */
  public void refuse(Step step, String reply) {
    refuse(step, "", reply);
  }

  /** Gives this reply for one address. At {@link Step#MESSAGE} that is the recipient's. */
  public void refuse(Step step, String address, String reply) {
    refusals.put(new Trigger(step, address), reply);
  }

  /** Makes each reply late. A mail counts as received before its reply is sent. */
  public void delayReplies(Duration delay) {
    this.delay = delay;
  }

  /** Keeps its connections, and gives no reply until {@link #behave}. */
  public void hang() {
    awake = new CompletableFuture<>();
  }

  /** Takes the mails to this address, and says so only after {@link #behave}. */
  public void holdVerdictOn(String address) {
    heldVerdicts.put(address, new CompletableFuture<>());
  }

  /** Refuses, after its content, a mail that begins while that many are under way. */
  public void limitMailsAtOnce(int limit) {
    mostMailsAtOnce = limit;
  }

  /** Counts the replies that are being held back. */
  public int heldReplies() {
    return awake.getNumberOfDependents();
  }

  /** Accepts the next mails, and closes the connection in place of saying so. */
  public void dropLineAfterData(int mails) {
    linesToDrop.set(mails);
  }

  public boolean hasLinesToDrop() {
    return linesToDrop.get() > 0;
  }

  /** Greets any further connection with 421. */
  public void limitConnections(int limit) {
    connectionLimit = limit;
  }

  /** Ends all refusals, delays, hangs and limits. */
  public void behave() {
    awake.complete(null);
    heldVerdicts.values().forEach(verdict -> verdict.complete(null));
    mostMailsAtOnce = Integer.MAX_VALUE;
    linesToDrop.set(0);
    refusals.clear();
    delay = Duration.ZERO;
    connectionLimit = Integer.MAX_VALUE;
  }

  /** Applies to new connections. */
  public void secure(Security security, Certificate certificate) {
    offer = new Offer(security, certificate, new AtomicInteger());
  }

  /** Counts the connections that began after the last {@link #secure} and have ended. */
  public int sessionsEndedSinceSecured() {
    return offer.endedSessions().get();
  }

  public synchronized void up() {
    try {
      var opened = new ServerSocket(port, 200, InetAddress.getLoopbackAddress());
      listener = opened;
      inBackground(() -> accept(opened));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public synchronized void down() throws IOException {
    listener.close();
    dropConnections();
  }

  public void dropConnections() throws IOException {
    for (Socket connection : connections) {
      connection.close();
    }
  }

  @Override
  public void close() throws IOException {
    awake.complete(null);
    down();
  }

  Optional<String> refusal(Step step, String argument) {
    return Optional.ofNullable(
        refusals.getOrDefault(new Trigger(step, argument), refusals.get(new Trigger(step, ""))));
  }

  private void accept(ServerSocket opened) {
    try {
      while (true) {
        Socket socket = opened.accept();
        connections.add(socket);
        var session = new SmtpSession(this, socket, connections.size() > connectionLimit);
        inBackground(
            () -> {
              session.run();
              connections.remove(socket);
            });
      }
    } catch (IOException closed) {
      // down() ends the loop.
    }
  }

  private static void inBackground(Runnable work) {
    var thread = new Thread(work, "smtp");
    thread.setDaemon(true);
    thread.start();
  }
}
