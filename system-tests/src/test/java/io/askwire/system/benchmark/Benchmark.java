package io.askwire.system.benchmark;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.SmtpSink;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Askwire beside its peers, and beside bare loops that show the ceiling. {@link Options} has the
 * properties, and {@code -Dit.test=Benchmark#nats} picks a method.
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=Benchmark -Ddebezium.java=JDK_25/bin/java</pre>
 */
class Benchmark extends Bench {
  /** The bare SMTP loop goes last, since it sends a mail that Askwire wrote. */
  static List<Side> askwireFirst() {
    return Options.sides().stream().sorted(Comparator.comparing(Side.BARE::equals)).toList();
  }

  static List<Side> sides() {
    return Options.sides();
  }

  @Order(1)
  @ParameterizedTest
  @MethodSource("askwireFirst")
  void mail(Side side) throws Exception {
    try (var smtp = new SmtpSink().up()) {
      new MailWork(scenario, smtp, side, report).measure();
    }
  }

  @Order(2)
  @ParameterizedTest
  @MethodSource("sides")
  void post(Side side) throws Exception {
    assumeTrue(side == Side.BARE || side == Side.ASKWIRE, "there is no peer");
    new PostWork(scenario, side, report).measure();
  }

  @Order(3)
  @Test
  void up() throws Exception {
    assumeTrue(sides().contains(Side.ASKWIRE), "there is no peer");
    new UpWork(report).measure();
  }

  @Order(4)
  @ParameterizedTest
  @MethodSource("sides")
  void nats(Side side) throws Exception {
    relay(side, new NatsStream(), 80_000, Target.times(2));
  }

  @Order(5)
  @ParameterizedTest
  @MethodSource("sides")
  void amqp(Side side) throws Exception {
    relay(side, new AmqpQueue(), 20_000, Target.times(1).and(Target.percentOfCeiling(80)));
  }

  @Order(6)
  @ParameterizedTest
  @MethodSource("sides")
  void stream(Side side) throws Exception {
    relay(side, new RabbitMqStream(), 80_000, Target.times(2));
  }

  @Order(7)
  @ParameterizedTest
  @MethodSource("sides")
  void kafka(Side side) throws Exception {
    relay(side, new KafkaTopic(), 80_000, Target.times(2));
  }

  private void relay(Side side, Broker broker, int rows, Target target) throws Exception {
    try (broker;
        var products = new Products(scenario.database)) {
      new RelayWork(products, report).compare(side, broker, Options.rows(rows), target);
    }
  }
}
