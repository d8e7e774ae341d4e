package io.askwire.router.relay.sink;

import io.nats.client.impl.SocketDataPortWithWriteTimeout;
import java.io.IOException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * The NATS client's own socket takes a trusted certificate for any host; this one checks the name.
 */
public final class NatsSocket extends SocketDataPortWithWriteTimeout {
  private static final int HANDSHAKE_MILLIS = 10_000;

  @Override
  public void upgradeToSecure() throws IOException {
    var factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
    var tls = (SSLSocket) factory.createSocket(socket, host, port, true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    tls.setSSLParameters(parameters);
    int usualTimeout = tls.getSoTimeout();
    tls.setSoTimeout(HANDSHAKE_MILLIS);
    tls.startHandshake();
    tls.setSoTimeout(usualTimeout);
    socket = tls;
    in = tls.getInputStream();
    out = tls.getOutputStream();
    isSecure = true;
  }
}
