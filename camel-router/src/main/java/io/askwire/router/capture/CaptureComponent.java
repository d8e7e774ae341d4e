package io.askwire.router.capture;

import io.askwire.router.support.Database;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.component.debezium.DebeziumComponent;
import org.apache.camel.component.debezium.DebeziumEndpoint;
import org.apache.camel.util.PropertiesHelper;

/**
 * {@code debezium-postgres:} with the stock options and headers, and a consumer that loses nothing.
 * The stock consumer marks a record done even when its route throws.
 */
public final class CaptureComponent extends DebeziumComponent<CaptureOptions> {
  public static final String SCHEME = "debezium-postgres";

  private final Database database;
  private final Function<CaptureOptions, Source> sources;
  private final List<BatchParticipant> participants;
  private final CaptureStatus captureStatus;
  private CaptureOptions configuration = new CaptureOptions();

  public CaptureComponent(
      Database database,
      Function<CaptureOptions, Source> sources,
      List<BatchParticipant> participants,
      CaptureStatus captureStatus) {
    this.sources = sources;
    this.database = database;
    this.participants = participants;
    this.captureStatus = captureStatus;
  }

  /**
   * The stock validation is left out: it asks for a login and an offset file, which no route gives.
   */
  @Override
  protected DebeziumEndpoint<CaptureOptions> createEndpoint(
      String uri, String name, Map<String, Object> parameters) throws Exception {
    var options = (CaptureOptions) configuration.copy();
    options.setName(name);
    options
        .getAdditionalProperties()
        .putAll(PropertiesHelper.extractProperties(parameters, "additionalProperties."));
    setProperties(options, parameters);
    return initializeDebeziumEndpoint(uri, options);
  }

  @Override
  protected DebeziumEndpoint<CaptureOptions> initializeDebeziumEndpoint(
      String uri, CaptureOptions options) {
    return new CaptureEndpoint(uri, this, options, sources.apply(options));
  }

  @Override
  public CaptureOptions getConfiguration() {
    return configuration;
  }

  @Override
  public void setConfiguration(CaptureOptions configuration) {
    this.configuration = configuration;
  }

  Database database() {
    return database;
  }

  List<BatchParticipant> participants() {
    return participants;
  }

  CaptureStatus captureStatus() {
    return captureStatus;
  }
}
