package io.askwire.router.capture;

import com.google.common.base.Suppliers;
import com.google.common.collect.ForwardingMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.component.debezium.DebeziumConstants;
import org.apache.camel.component.debezium.DebeziumEndpoint;
import org.apache.camel.component.debezium.DebeziumTypeConverter;
import org.apache.kafka.connect.data.Struct;

/** One capture: a name, its options and its tables. */
final class CaptureEndpoint extends DebeziumEndpoint<CaptureOptions> {
  final Source source;
  private CaptureOptions configuration;

  CaptureEndpoint(
      String uri, CaptureComponent component, CaptureOptions configuration, Source source) {
    super(uri, component);
    this.source = source;
    this.configuration = configuration;
  }

  @Override
  public Consumer createConsumer(Processor route) {
    return new CaptureConsumer(this, route);
  }

  /** The stock body and headers. The stock method throws and catches an exception for every row. */
  Exchange exchangeFor(CapturedRow row) {
    Exchange exchange = createExchange();
    Struct envelope = row.envelope();
    Message message = exchange.getMessage();
    message.setHeader(DebeziumConstants.HEADER_IDENTIFIER, row.record().topic());
    message.setHeader(DebeziumConstants.HEADER_KEY, row.record().key());
    message.setHeader(
        DebeziumConstants.HEADER_SOURCE_METADATA, mapOnDemand(envelope.getStruct("source")));
    message.setHeader(DebeziumConstants.HEADER_OPERATION, envelope.get("op"));
    message.setHeader(DebeziumConstants.HEADER_BEFORE, envelope.get("before"));
    message.setHeader(DebeziumConstants.HEADER_TIMESTAMP, envelope.get("ts_ms"));
    message.setBody(envelope.get("after"));
    exchange.setProperty(CapturedRow.PROPERTY, row);
    return exchange;
  }

  /** Few routes read it. */
  private static Map<String, Object> mapOnDemand(Struct struct) {
    Supplier<Map<String, Object>> map =
        Suppliers.memoize(() -> DebeziumTypeConverter.toMap(struct));
    return new ForwardingMap<>() {
      @Override
      protected Map<String, Object> delegate() {
        return map.get();
      }
    };
  }

  @Override
  public CaptureComponent getComponent() {
    return (CaptureComponent) super.getComponent();
  }

  @Override
  public CaptureOptions getConfiguration() {
    return configuration;
  }

  @Override
  public void setConfiguration(CaptureOptions configuration) {
    this.configuration = configuration;
  }
}
