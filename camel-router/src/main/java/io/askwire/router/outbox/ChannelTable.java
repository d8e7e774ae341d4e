package io.askwire.router.outbox;

import io.askwire.router.outbox.ChannelSpec.Availability;
import io.askwire.router.support.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers which channels have been in use, so that a setting that goes missing loses no message.
 */
record ChannelTable(Handle ledger) {
  private static final Logger log = LoggerFactory.getLogger(ChannelTable.class);

  /** Records the channels' availability, and returns the names of those that store messages. */
  Set<String> register(List<ChannelSpec> channels, Settings settings) {
    Set<String> storing =
        ledger
            .select("SELECT name FROM router.channel")
            .mapTo(String.class)
            .collect(Collectors.toCollection(HashSet::new));
    for (ChannelSpec channel : channels) {
      Availability availability = channel.availability(settings);
      if (availability == Availability.CONFIGURED && storing.add(channel.name())) {
        ledger.execute(
            "INSERT INTO router.channel (name) VALUES (?) ON CONFLICT DO NOTHING", channel.name());
      } else if (availability == Availability.OFF && storing.remove(channel.name())) {
        ledger.execute("DELETE FROM router.channel WHERE name = ?", channel.name());
      } else if (availability == Availability.SETTING_MISSING && storing.contains(channel.name())) {
        log.warn(
            "The channel {} stores its messages but cannot deliver them. Give {} a value, or the value off",
            channel.name(),
            channel.missingSettings(settings));
      }
    }
    return storing;
  }
}
