package io.askwire.router.relay.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.askwire.router.support.StartupFault;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
  @Test
  void aBrokerWithoutAPortGetsKafkasOwn() {
    assertThat(settings("KAFKA://one, two:9093,[::1]/?linger.ms=7").properties())
        .containsEntry("bootstrap.servers", "one:9092,two:9093,[::1]:9092")
        .containsEntry("linger.ms", "7");
  }

  @ParameterizedTest
  @CsvSource({
    "kafka://, must be like kafka://host",
    "kafka:host, must be like kafka://host",
    "kafka://host:port, must be like kafka://host",
    "kafka://host:9092/topic, must be like kafka://host",
    "kafka://me:sesame@host, not in the URL",
    "kafka://host?acks=1, acks",
    "kafka://host?linger.ms=soon, linger.ms",
    "kafka://host?enable.idempotence=false, must stay true",
    "kafka://host?transactional.id=shop, leave transactional.id out",
    "kafka://host?sasl.jaas.config=sesame, security.protocol=SASL_SSL"
  })
  void whatCannotWorkIsRefusedAtTheStart(String url, String cause) {
    assertThatThrownBy(() -> settings(url))
        .isInstanceOf(StartupFault.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("sesame");
  }

  private static KafkaSettings settings(String url) {
    return new KafkaSettings(SinkAddress.parse(url, Map.of()));
  }
}
