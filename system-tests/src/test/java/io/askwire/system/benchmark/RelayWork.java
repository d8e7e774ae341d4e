package io.askwire.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.Program;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Rows into a destination. A run lasts from its first insert until its last row is held there. */
record RelayWork(Products products, Report report) {
  private static final Row LATENCY =
      new Row(
          "Commit to NATS JetStream, median ms", Row.Ratio.COST_AGAINST_DEFAULT, Target.times(10));

  void compare(Side side, Broker broker, int rows, Target target) throws Exception {
    switch (side) {
      case BARE -> report.add(throughput(broker, target), side, publishBare(broker, rows));
      case ASKWIRE -> time(side, products.startRelay(broker), broker, rows, target);
      case DEFAULT, TUNED -> time(side, products.startPeer(broker, side), broker, rows, target);
    }
  }

  void alone(Destination destination, int rows) throws Exception {
    time(Side.ASKWIRE, products.startRelay(destination), destination, rows, Target.NONE);
  }

  private void time(Side side, Program sender, Destination destination, int rows, Target target)
      throws Exception {
    try (sender) {
      Figure rates = Figure.measure(rows, size -> rowsPerSecond(destination, size));
      Figure megabytes = Figure.of((double) sender.peakResidentMegabytes());
      Optional<Figure> latency =
          destination instanceof NatsStream stream && Options.includes("latency")
              ? Optional.of(latency(stream))
              : Optional.empty();
      sender.stop();
      assertThat(destination.count()).as("messages").isEqualTo(products.inserted());

      report.add(throughput(destination, target), side, rates);
      Target third = target.equals(Target.NONE) ? target : Target.times(3);
      report.add(
          Row.cost("Peak resident memory, into " + destination.name() + ", MB", third),
          side,
          megabytes);
      latency.ifPresent(millis -> report.add(LATENCY, side, millis));
    }
  }

  private double rowsPerSecond(Destination destination, int rows) throws Exception {
    long before = destination.progress();
    var watch = new Stopwatch();
    products.insert(rows);
    return rows / watch.secondsUntil(destination::progress, before, products.inserted());
  }

  private Figure latency(NatsStream stream) throws Exception {
    var latency = new Latency();
    var next = new AtomicInteger();
    stream.onMessage(() -> latency.arrived(next.getAndIncrement()));
    return latency.medians(item -> products.insert(1));
  }

  private Figure publishBare(Broker broker, int rows) throws Exception {
    byte[] body = products.sampleBody();
    Figure rates =
        Figure.measure(
            rows,
            copies -> {
              var watch = new Stopwatch();
              broker.publish(body, copies);
              return copies / watch.seconds();
            });
    assertThat(broker.count())
        .as("messages")
        .isEqualTo((long) rows * (Options.WARM_UP + Options.RUNS));
    return rates;
  }

  private static Row throughput(Destination destination, Target target) {
    return Row.rate("Relay into " + destination.name() + ", rows/s", target);
  }
}
