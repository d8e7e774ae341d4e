package io.askwire.system.relay;

import io.askwire.system.harness.RabbitMq;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;

/** RabbitMQ's stream protocol, read back over AMQP. */
class StreamSinkIT extends SinkAcceptance {
  private RabbitMq rabbit;
  private QueueReader stream;

  @BeforeEach
  void findBroker() throws Exception {
    rabbit = RabbitMq.emptied();
    stream = new QueueReader(rabbit, destination, true);
  }

  @Override
  List<String> sinkOptions() {
    return List.of("--to", rabbit.streamUrl());
  }

  @Override
  List<Received> received() throws Exception {
    return stream.readAll();
  }

  @Override
  void stopSink() {
    rabbit.stop();
  }

  @Override
  void startSink() {
    rabbit.start();
  }

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.of(1 << 20);
  }

  @Override
  boolean dropsRepeats() {
    return true;
  }
}
