package io.askwire.router.capture;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.camel.Exchange;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What capture knows about the row in an exchange, beyond camel-debezium's headers.
 *
 * @param id the same whenever this row is read again; empty for a row that is not live
 * @param live false for whatever was committed before the router was first ready
 * @param keyChange true for the delete and the insert as which Debezium reports a changed key
 * @param ledger the batch's transaction
 */
public record CapturedRow(
    String id, Instant committedAt, boolean live, boolean keyChange, Handle ledger) {
  static final String PROPERTY = "AskwireCapturedRow";

  public static CapturedRow of(Exchange exchange) {
    return exchange.getProperty(PROPERTY, CapturedRow.class);
  }

  static CapturedRow of(SourceRecord record, @Nullable String id, Handle ledger) {
    long micros = ((Struct) record.value()).getStruct("source").getInt64("ts_us");
    boolean keyChange =
        record.headers().lastWithName("__debezium.newkey") != null
            || record.headers().lastWithName("__debezium.oldkey") != null;
    return new CapturedRow(
        requireNonNullElse(id, ""),
        Instant.EPOCH.plus(micros, ChronoUnit.MICROS),
        id != null,
        keyChange,
        ledger);
  }
}
