package io.askwire.router.routes;

import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.ProcessorEndpoint;

/** A Camel component whose endpoints are plain steps, made when a route is loaded. */
final class StepComponent extends DefaultComponent {
  /**
   * Makes the step for an endpoint's path. Options that it does not remove are reported as unknown.
   */
  interface Factory {
    Processor create(String path, Map<String, Object> options);
  }

  private final Factory factory;

  StepComponent(Factory factory) {
    this.factory = factory;
  }

  @Override
  protected Endpoint createEndpoint(String uri, String path, Map<String, Object> options) {
    return new ProcessorEndpoint(uri, this, factory.create(path, options));
  }
}
