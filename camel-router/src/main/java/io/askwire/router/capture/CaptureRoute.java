package io.askwire.router.capture;

import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.TypeConverters;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** Runs a YAML route that starts from {@code debezium-postgres:} in Camel Main. */
public final class CaptureRoute implements AutoCloseable {
  private final Main camel = new Main();

  public CaptureRoute(
      String file,
      String yaml,
      CaptureComponent capture,
      Map<String, Processor> steps,
      List<TypeConverters> converters) {
    camel.configure().withName("capture").withRoutesCollectorEnabled(false);
    camel.bind(CaptureComponent.SCHEME, capture);
    steps.forEach(camel::bind);
    camel.addMainListener(
        new MainListenerSupport() {
          @Override
          public void afterConfigure(BaseMainSupport main) {
            converters.forEach(
                main.getCamelContext().getTypeConverterRegistry()::addTypeConverters);
            load(main.getCamelContext(), file, yaml);
          }
        });
  }

  public void start() {
    camel.start();
  }

  @Override
  public void close() {
    camel.stop();
  }

  private static void load(CamelContext context, String file, String yaml) {
    // A failure must reach the consumer, which rolls the batch back.
    context.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    try {
      PluginHelper.getRoutesLoader(context)
          .loadRoutes(ResourceHelper.fromString("capture.yaml", yaml));
    } catch (Exception e) {
      throw new StartupFault(file + ": " + Text.cause(e).replace(" in capture.yaml", ""));
    }
  }
}
