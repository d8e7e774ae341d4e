package io.askwire.system.relay;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** One life of {@code ./askwire relay}, in a heap of 256 MB. */
public record RunningRelay(Program program, Console console) implements AutoCloseable {
  /** Returns when the relay is ready. */
  static RunningRelay start(Database database, List<String> options) {
    return start(database, Map.of(), options);
  }

  public static RunningRelay start(
      Database database, Map<String, String> more, List<String> options) {
    RunningRelay relay = launch(database, more, options);
    relay.program.awaitReady(relay.console.http().port());
    return relay;
  }

  /** Starts a relay that is not expected to become ready. */
  static Program launch(Database database, List<String> options) {
    return launch(database, Map.of(), options).program;
  }

  private static RunningRelay launch(
      Database database, Map<String, String> more, List<String> options) {
    int port = Machine.freePort();
    Map<String, String> settings = new HashMap<>(database.settings());
    settings.put("ASKWIRE_BUILD", "off");
    settings.put("ASKWIRE_ROUTER_PORT", Integer.toString(port));
    settings.put("JAVA_OPTS", "-Xmx256m");
    settings.putAll(more);
    var program =
        Program.askwire(
            settings, Stream.concat(Stream.of("relay"), options.stream()).toArray(String[]::new));
    return new RunningRelay(program, new Console(new Http(port)));
  }

  /** What the console says of the sink. */
  JsonNode sink() {
    return console.status().requiredAt("/channels/0");
  }

  /** How many messages the sink has confirmed in this life. */
  long delivered() {
    return sink().findValue("delivered").asLong();
  }

  boolean seesSinkDown() {
    return console.metric("askwire_channel_down{channel=\"%s\"}".formatted(name())) == 1;
  }

  /** Does one of the console's actions on the sink, such as {@code pause}. */
  int perform(String action) {
    return console.perform("channels/" + name() + "/" + action);
  }

  List<JsonNode> parked() {
    return console.items("/api/messages?state=parked");
  }

  void await(String what, Callable<Boolean> condition) {
    program.awaitThat(what, condition);
  }

  @Override
  public void close() {
    program.close();
  }

  private String name() {
    return sink().required("name").asText();
  }
}
