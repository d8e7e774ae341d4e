package io.askwire.router.capture;

import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.component.debezium.DebeziumEndpoint;

/** One capture: a name, and the tables in its {@code tableIncludeList}. */
final class CaptureEndpoint extends DebeziumEndpoint<CaptureOptions> {
  private CaptureOptions configuration;

  CaptureEndpoint(String uri, CaptureComponent component, CaptureOptions configuration) {
    super(uri, component);
    this.configuration = configuration;
  }

  @Override
  public Consumer createConsumer(Processor route) {
    return new CaptureConsumer(this, route);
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
