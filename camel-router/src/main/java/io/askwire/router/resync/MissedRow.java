package io.askwire.router.resync;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** A change that was worked out, in the shape that Debezium gives one that was logged. */
final class MissedRow {
  private static final Schema SOURCE =
      SchemaBuilder.struct()
          .field("table", Schema.STRING_SCHEMA)
          .field("ts_us", Schema.INT64_SCHEMA)
          .build();

  private final String table;
  private final Schema envelope;
  private final Instant foundAt;

  MissedRow(String table, Schema row, Instant foundAt) {
    this.table = table;
    this.foundAt = foundAt;
    envelope =
        SchemaBuilder.struct()
            .field("before", row)
            .field("after", row)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.INT64_SCHEMA)
            .build();
  }

  SourceRecord of(@Nullable Struct before, @Nullable Struct after) {
    var source =
        new Struct(SOURCE)
            .put("table", table)
            .put("ts_us", ChronoUnit.MICROS.between(Instant.EPOCH, foundAt));
    var value =
        new Struct(envelope)
            .put("before", before)
            .put("after", after)
            .put("source", source)
            .put("op", before == null ? "c" : after == null ? "d" : "u")
            .put("ts_ms", foundAt.toEpochMilli());
    return new SourceRecord(null, null, "askwire.public." + table, envelope, value);
  }
}
