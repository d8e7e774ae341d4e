package io.askwire.router;

import io.askwire.router.support.Parts;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.Main;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one file of Camel YAML on Camel alone, such as a consumer of what a relay sends. */
final class PlainRoutes extends MainListenerSupport {
  private static final Logger log = LoggerFactory.getLogger(PlainRoutes.class);
  private static final String NAME = "routes.yaml";

  private final Path file;

  PlainRoutes(Path file) {
    this.file = file;
  }

  void start(Parts parts) {
    if (!Files.isRegularFile(file)) {
      throw new StartupFault("there is no file " + file);
    }
    var camel = new Main();
    camel.configure().withRoutesCollectorEnabled(false);
    camel.addMainListener(this);
    // Main.run would log a failure to start, and then end with status 0.
    camel.start();
    parts.own(camel::stop);
    if (camel.getCamelContext().getRoutes().isEmpty()) {
      throw new StartupFault(file + " holds no route");
    }
    log.info("Running {}", file);
  }

  @Override
  public void afterConfigure(BaseMainSupport camel) {
    try {
      // Given a path, Camel reads it as a list of patterns and picks a loader by its exact ending.
      PluginHelper.getRoutesLoader(camel.getCamelContext())
          .loadRoutes(ResourceHelper.fromBytes(NAME, Files.readAllBytes(file)));
    } catch (Exception e) {
      throw new StartupFault(file + ": " + Text.cause(e).replace(" in " + NAME, ""));
    }
  }
}
