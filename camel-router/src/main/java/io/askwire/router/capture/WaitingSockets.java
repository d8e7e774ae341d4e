package io.askwire.router.capture;

import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import javax.net.SocketFactory;

/**
 * Lets Debezium wait for the log instead of polling it. The driver looks for a message with a read
 * that times out after 1 ms, and after five of those Debezium sleeps, deaf to what arrives. On
 * these sockets the read lasts longer, and so ends the moment that a message comes.
 */
public final class WaitingSockets extends SocketFactory {
  private static final int GLANCE_MILLIS = 1;
  private static final int WAIT_MILLIS = 50;

  @Override
  public Socket createSocket() {
    return new Socket() {
      @Override
      public synchronized void setSoTimeout(int millis) throws SocketException {
        super.setSoTimeout(millis == GLANCE_MILLIS ? WAIT_MILLIS : millis);
      }
    };
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress from, int fromPort) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) {
    throw connectsItself();
  }

  private static UnsupportedOperationException connectsItself() {
    return new UnsupportedOperationException("the driver connects its sockets itself");
  }
}
