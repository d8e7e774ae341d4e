package io.askwire.router.relay;

import io.askwire.router.capture.CheckpointTable;
import io.askwire.router.capture.Slot;
import io.askwire.router.support.Database;
import io.askwire.router.support.StartupFault;
import java.util.List;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/**
 * {@code relay --remove}: drops a relay's slot, publication and rows, and with the last relay, the
 * schema.
 */
public record Removal(Database database, RelayOptions options) {
  /** Returns what was done, in words. */
  public String run() {
    try (Handle session = database.open()) {
      List<String> relays = RelayTables.relays(session);
      String relay = choose(relays);
      var checkpoints = new CheckpointTable(session, RelayTables.SCHEMA, Relay.captureName(relay));
      if (!checkpoints.tryToLead()) {
        throw new StartupFault("the relay " + relay + " is running; stop it first");
      }
      Slot slot = Slot.of(session, Relay.captureName(relay));
      slot.drop();
      session.useTransaction(
          ledger -> {
            ledger.execute("DROP PUBLICATION IF EXISTS " + slot.name());
            checkpoints.delete();
            ledger.execute("DELETE FROM askwire_relay.relay WHERE name = ?", relay);
            if (relays.size() == 1) {
              ledger.execute("DROP SCHEMA askwire_relay CASCADE");
            }
          });
      return "Removed the relay " + relay + ", with its slot and publication " + slot.name() + ".";
    }
  }

  private String choose(List<String> relays) {
    List<String> meant =
        relays.stream()
            .filter(
                relay ->
                    options
                        .findName()
                        .map(relay::equals)
                        .orElseGet(
                            () ->
                                options
                                    .findPrefix()
                                    .map(prefix -> relay.matches(Pattern.quote(prefix) + "_[a-z]+"))
                                    .orElse(false)))
            .toList();
    if (meant.size() != 1) {
      throw new StartupFault(
          relays.isEmpty()
              ? "this database has no relay"
              : "say which relay to remove with --name; there are " + relays);
    }
    return meant.get(0);
  }
}
