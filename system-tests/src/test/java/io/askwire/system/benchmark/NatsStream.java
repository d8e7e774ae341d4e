package io.askwire.system.benchmark;

import io.askwire.system.relay.NatsServer;
import io.nats.client.Connection;
import io.nats.client.JetStream;
import io.nats.client.Nats;
import io.nats.client.PushSubscribeOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.DeliverPolicy;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** A JetStream stream on file storage, in a server of its own. */
final class NatsStream implements Broker {
  private static final String STREAM = "DebeziumStream";
  private static final int BYTES_IN_FLIGHT = 5_000_000;

  private final NatsServer server = new NatsServer();
  private final Connection connection = Nats.connect(server.url());

  NatsStream() throws Exception {
    connection
        .jetStreamManagement()
        .addStream(
            StreamConfiguration.builder()
                .name(STREAM)
                .subjects("shop.>")
                .storageType(StorageType.File)
                .build());
  }

  @Override
  public String name() {
    return "NATS JetStream";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=" + server.url());
  }

  @Override
  public Map<String, String> peerSettings() {
    return Map.of("sink.type", "nats-jetstream", "sink.nats-jetstream.url", server.url());
  }

  @Override
  public void publish(byte[] body, int copies) throws Exception {
    JetStream stream = connection.jetStream();
    int window = BYTES_IN_FLIGHT / body.length;
    var room = new Semaphore(window);
    for (int n = 0; n < copies; n++) {
      room.acquire();
      var unused = stream.publishAsync(PRODUCTS, body).whenComplete((ack, error) -> room.release());
    }
    room.acquire(window);
  }

  @Override
  public long count() throws Exception {
    return connection.jetStreamManagement().getStreamInfo(STREAM).getStreamState().getMsgCount();
  }

  /** Tells the listener of each further message, once it is stored. */
  void onMessage(Runnable listener) throws Exception {
    var consumer =
        ConsumerConfiguration.builder().deliverPolicy(DeliverPolicy.New).ackPolicy(AckPolicy.None);
    var options = PushSubscribeOptions.builder().configuration(consumer.build()).build();
    connection
        .jetStream()
        .subscribe(
            PRODUCTS, connection.createDispatcher(), message -> listener.run(), false, options);
  }

  @Override
  public void close() throws Exception {
    try (server;
        connection) {
      connection.jetStreamManagement().deleteStream(STREAM);
    }
  }
}
