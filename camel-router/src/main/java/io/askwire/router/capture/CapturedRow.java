package io.askwire.router.capture;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.camel.Exchange;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/**
 * What capture knows about the row in an exchange, beyond camel-debezium's headers.
 *
 * @param id the same whenever this row is read again; rows that are not live share one
 * @param sequence one more than the last row's, and the same when a live row is read again
 * @param live false for the snapshot, and for the router, for all before it was first ready
 * @param ledger the batch's transaction
 */
public record CapturedRow(
    SourceRecord record, String id, long sequence, boolean live, Handle ledger) {
  static final String PROPERTY = "AskwireCapturedRow";

  public static CapturedRow of(Exchange exchange) {
    return exchange.getProperty(PROPERTY, CapturedRow.class);
  }

  public Struct envelope() {
    return (Struct) record.value();
  }

  public Instant committedAt() {
    return Instant.EPOCH.plus(committedMicros(record), ChronoUnit.MICROS);
  }

  static long committedMicros(SourceRecord row) {
    return ((Struct) row.value()).getStruct("source").getInt64("ts_us");
  }

  /** True for the delete and the insert as which Debezium reports a changed key. */
  public boolean keyChange() {
    return record.headers().lastWithName("__debezium.newkey") != null
        || record.headers().lastWithName("__debezium.oldkey") != null;
  }
}
