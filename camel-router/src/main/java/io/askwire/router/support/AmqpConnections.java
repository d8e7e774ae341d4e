package io.askwire.router.support;

import com.rabbitmq.client.ConnectionFactory;
import java.net.URI;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;

/** How the router and the relay connect to RabbitMQ. */
public final class AmqpConnections {
  private static final int TIMEOUT_MILLIS = 10_000;

  private AmqpConnections() {}

  public static ConnectionFactory factory(String setting, URI url) {
    var factory = new ConnectionFactory();
    try {
      if (url.getScheme().equals("amqps")) {
        // Before setUri, which would otherwise trust any certificate.
        factory.useSslProtocol(SSLContext.getDefault());
        factory.enableHostnameVerification();
      }
      factory.setUri(url);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new StartupFault(setting + " must look like amqp://user:password@host:5672/vhost");
    }
    if (factory.getVirtualHost().isEmpty()) {
      factory.setVirtualHost("/");
    }
    factory.setAutomaticRecoveryEnabled(
        false); // The caller retries; recovery would lose track of confirms.
    factory.setConnectionTimeout(TIMEOUT_MILLIS);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
    factory.setRequestedHeartbeat(10);
    return factory;
  }
}
