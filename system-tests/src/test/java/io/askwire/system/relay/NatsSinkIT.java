package io.askwire.system.relay;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Certificate;
import io.nats.client.Connection;
import io.nats.client.JetStreamManagement;
import io.nats.client.Message;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.PushSubscribeOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.DeliverPolicy;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NatsSinkIT extends SinkAcceptance {
  private final NatsServer nats = new NatsServer("--user", "relay", "--pass", "s3cret@");
  private final List<Received> messages = new ArrayList<>();

  @AfterEach
  void endServer() {
    nats.close();
  }

  @Test
  void aCertificateMustNameTheHostAndNoErrorShowsThePassword() throws Exception {
    var right = Certificate.issuedTo("dns:localhost");
    var wrong = Certificate.issuedTo("dns:example.com");
    products = new Products(database, 0);
    try (NatsServer impostor = secured(wrong)) {
      relay =
          RunningRelay.start(
              database,
              Map.of("JAVA_TOOL_OPTIONS", Certificate.trusting(right, wrong)),
              List.of(
                  "--prefix",
                  prefix,
                  "--tables",
                  "products",
                  "--to",
                  "tls://s3cret@localhost:" + impostor.port()));
      relay.await("it refuses the certificate", relay::seesSinkDown);
      assertThat(relay.sink().toString() + relay.program().log())
          .contains("No subject alternative DNS name matching localhost")
          .doesNotContain("s3cret");
      impostor.stop();
      try (NatsServer genuine = secured(right, "-p", Integer.toString(impostor.port()))) {
        relay.await("it connects with nothing to send", () -> !relay.seesSinkDown());
        products.insert("secured", 3);
        relay.await("the rows are delivered", () -> relay.delivered() == 3);
        genuine.stop();
      }
    }
  }

  @Override
  List<String> sinkOptions() {
    return List.of("--to", "nats://relay:s3cret%40@127.0.0.1:" + nats.port());
  }

  @Override
  List<Received> received() throws Exception {
    Connection connection =
        Nats.connect(Options.builder().server(nats.url()).userInfo("relay", "s3cret@").build());
    try {
      JetStreamManagement streams = connection.jetStreamManagement();
      StreamInfo stream = streams.getStreamInfo("DebeziumStream");
      assertThat(stream.getConfiguration().getStorageType()).isEqualTo(StorageType.File);
      var unread =
          ConsumerConfiguration.builder()
              .ackPolicy(AckPolicy.None)
              .deliverPolicy(DeliverPolicy.ByStartSequence)
              .startSequence(messages.size() + 1L)
              .build();
      var subscription =
          connection
              .jetStream()
              .subscribe(destination, PushSubscribeOptions.builder().configuration(unread).build());
      while (messages.size() < stream.getStreamState().getMsgCount()) {
        messages.add(of(subscription.nextMessage(Duration.ofSeconds(10))));
      }
      return messages;
    } finally {
      connection.close();
    }
  }

  @Override
  void stopSink() {
    nats.stop();
  }

  @Override
  void startSink() {
    nats.start();
  }

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.of(1 << 20);
  }

  @Override
  boolean dropsRepeats() {
    return true;
  }

  private static NatsServer secured(Certificate certificate, String... more) throws Exception {
    String pem = certificate.pem().toString();
    List<String> options =
        new ArrayList<>(List.of("--auth", "s3cret", "--tls", "--tlscert", pem, "--tlskey", pem));
    options.addAll(List.of(more));
    return new NatsServer(options.toArray(String[]::new));
  }

  private static Received of(Message message) {
    Map<String, String> headers =
        message.getHeaders().keySet().stream()
            .collect(toMap(name -> name, message.getHeaders()::getFirst));
    return new Received(
        headers.get("Nats-Msg-Id"),
        message.getSubject(),
        null,
        Received.json(message.getData()),
        headers);
  }
}
