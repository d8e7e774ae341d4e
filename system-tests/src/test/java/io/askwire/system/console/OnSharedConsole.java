package io.askwire.system.console;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.SmtpServer.Step;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** For tests of the shared router's console: each meets no parked mail, and leaves no pause. */
abstract class OnSharedConsole extends OnSharedRouter {
  static final String NO_SUCH_USER = "550 No such user";

  Console console;

  @BeforeEach
  @AfterEach
  void clearTheMailChannel() {
    console = new Console(scenario.console);
    console.perform("channels/mail/discard");
    console.perform("channels/mail/resume");
  }

  /** Asks a question whose mail the server refuses, and returns the parked message's id. */
  long parkMail(String address, String title, String reply) throws Exception {
    smtp.refuse(Step.RECIPIENT, address, reply);
    database.ask(address, title, "The body.");
    scenario.settle();
    smtp.behave();
    return console.lookUp(address).get(0).required("id").asLong();
  }
}
