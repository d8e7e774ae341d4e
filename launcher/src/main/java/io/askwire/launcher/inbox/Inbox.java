package io.askwire.launcher.inbox;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The running inbox. It listens on loopback only, and keeps the newest arrivals in memory. */
public final class Inbox implements AutoCloseable {
  private static final long MAIL_BYTES = 192L << 20;
  private static final long POST_BYTES = 16L << 20;

  static {
    // The JDK's server writes headers and body apart, which Nagle's algorithm delays by 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final ExecutorService threads = Executors.newFixedThreadPool(4);
  private final HttpServer http;
  private final MailServer smtp;

  /** What the router sends here. The rest goes to the user's own servers. */
  public record Receives(boolean mails, boolean posts) {}

  public Inbox(int httpPort, Receives receives) throws IOException {
    var mails = new Shelf<Mail>(MAIL_BYTES);
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), httpPort), 0);
    http.createContext("/", new Site(mails, new Shelf<>(POST_BYTES), receives));
    http.setExecutor(threads);
    smtp = new MailServer(mails::add);
    http.start();
  }

  public int smtpPort() {
    return smtp.port();
  }

  int httpPort() {
    return http.getAddress().getPort();
  }

  @Override
  public void close() {
    smtp.close();
    http.stop(0);
    threads.shutdownNow();
  }
}
