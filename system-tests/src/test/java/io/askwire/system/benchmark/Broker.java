package io.askwire.system.benchmark;

import java.util.Map;

/** A destination that Debezium Server and a bare publisher can fill too. */
interface Broker extends Destination {
  /** Debezium Server's settings that lead here, with the relay's durability. */
  Map<String, String> peerSettings();

  /** What its sink offers for speed. */
  default Map<String, String> peerTuning() {
    return Map.of();
  }

  /** Sends copies of a body as fast as the broker takes them, until all are confirmed. */
  void publish(byte[] body, int copies) throws Exception;
}
