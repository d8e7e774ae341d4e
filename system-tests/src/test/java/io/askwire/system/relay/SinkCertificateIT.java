package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.askwire.system.harness.Certificate;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The handshake fails before any protocol is spoken, so one server stands in for each sink's. */
class SinkCertificateIT {
  private static Certificate certificate;
  private static HttpsServer impostor;

  @BeforeAll
  static void startImpostor() throws Exception {
    certificate = Certificate.issuedTo("dns:example.com");
    impostor = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    impostor.setHttpsConfigurator(new HttpsConfigurator(certificate.serverContext()));
    impostor.start();
  }

  @AfterAll
  static void stopImpostor() {
    impostor.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"amqps", "rabbitmq-stream+tls", "https"})
  void anotherHostsCertificateIsRefusedAndNoErrorShowsThePassword(String scheme) throws Exception {
    Database database = Postgres.shared().createDatabase();
    var products = new Products(database, 0);
    String to = scheme + "://relay:s3cret@localhost:" + impostor.getAddress().getPort();
    try (var relay =
        RunningRelay.start(
            database,
            Map.of("JAVA_TOOL_OPTIONS", Certificate.trusting(certificate)),
            List.of("--prefix", "shop", "--tables", "products", "--to", to))) {
      products.insert("private", 1);
      relay.await("it refuses the certificate", relay::seesSinkDown);
      assertThat(relay.sink().toString() + relay.program().log())
          .contains("No subject alternative DNS name matching localhost")
          .doesNotContain("s3cret");
    }
  }
}
