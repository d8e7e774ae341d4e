package io.askwire.router;

import io.askwire.router.aggregate.PostConverters;
import io.askwire.router.capture.CaptureComponent;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** Runs {@code capture.yaml} in Camel Main. */
final class CaptureRoute implements AutoCloseable {
  private final Main camel = new Main();

  CaptureRoute(String yaml, CaptureComponent capture, Map<String, Processor> steps) {
    camel.configure().withName("capture").withRoutesCollectorEnabled(false);
    camel.bind(CaptureComponent.SCHEME, capture);
    steps.forEach(camel::bind);
    camel.addMainListener(
        new MainListenerSupport() {
          @Override
          public void afterConfigure(BaseMainSupport main) {
            configure(main.getCamelContext(), yaml);
          }
        });
  }

  void start() {
    camel.start();
  }

  @Override
  public void close() {
    camel.stop();
  }

  private static void configure(CamelContext context, String yaml) {
    // A failure must reach the consumer, which rolls the batch back.
    context.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    context.getTypeConverterRegistry().addTypeConverters(new PostConverters());
    try {
      PluginHelper.getRoutesLoader(context)
          .loadRoutes(ResourceHelper.fromString(RouteFiles.CAPTURE, yaml));
    } catch (Exception e) {
      throw new StartupFault(RouteFiles.CAPTURE + ": " + Text.cause(e));
    }
  }
}
