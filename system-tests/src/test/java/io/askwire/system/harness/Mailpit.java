package io.askwire.system.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** A real Mailpit. Creating one skips the test if the program is not installed. */
public final class Mailpit implements AutoCloseable {
  private final int smtpPort = Machine.freePort();
  private final Http api = new Http(Machine.freePort());
  private final Program program;

  public Mailpit() {
    program =
        Program.start(
            Machine.program("mailpit"),
            Map.of(),
            "--smtp=127.0.0.1:" + smtpPort,
            "--listen=127.0.0.1:" + api.port(),
            "--database=" + Machine.folder("mailpit-data").resolve("mailpit.db"),
            "--disable-version-check",
            "--smtp-disable-rdns");
    program.awaitThat("Mailpit is ready", () -> api.get("/readyz").status() == 200);
  }

  public String url() {
    return "smtp://127.0.0.1:" + smtpPort;
  }

  /** The summaries of the newest 50 messages. */
  public JsonNode messages() {
    return api.get("/api/v1/messages").json().required("messages");
  }

  @Override
  public void close() {
    program.close();
  }
}
