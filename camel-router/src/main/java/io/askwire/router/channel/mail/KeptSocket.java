package io.askwire.router.channel.mail;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import javax.net.SocketFactory;

/**
 * Gives Jakarta Mail one socket and keeps hold of it, so that its timeout can follow the
 * conversation.
 */
final class KeptSocket extends SocketFactory {
  private final Socket socket = new Socket();

  void setTimeout(Duration timeout) throws IOException {
    if (!socket.isClosed()) {
      socket.setSoTimeout((int) timeout.toMillis());
    }
  }

  /** The only one of the five that Jakarta Mail calls. */
  @Override
  public Socket createSocket() throws IOException {
    socket.setTcpNoDelay(true);
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
    throw new UnsupportedOperationException();
  }
}
