package io.askwire.system.faults;

import io.askwire.system.harness.Http;
import java.io.IOException;
import org.jdbi.v3.core.Jdbi;

/** A running Askwire that delivers to the test's own servers. */
interface Installation extends AutoCloseable {
  Jdbi database();

  Http app();

  Sinks sinks();

  /** Does that to one of its own processes or files, and returns once it works again. */
  void suffer(Fault fault) throws Exception;

  @Override
  void close() throws IOException;
}
