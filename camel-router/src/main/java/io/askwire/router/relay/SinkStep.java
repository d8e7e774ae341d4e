package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.CapturedRow;
import io.askwire.router.relay.sink.Event;
import io.askwire.router.support.Json;
import io.debezium.config.Configuration;
import io.debezium.embedded.Transformations;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.StreamCache;
import org.apache.camel.component.debezium.DebeziumConstants;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The route's step {@code sink}: makes the exchange an event in Debezium's format, and publishes
 * it.
 */
final class SinkStep implements Processor, BatchParticipant {

  /** Leaves room in the sequence for a route that makes several events of one row. */
  private static final int MOST_EVENTS_OF_A_ROW = 1024;

  private final Publisher publisher;
  private final ConnectJson json;
  private final Notes notes;
  private final SnapshotProgress snapshot;
  private final Transformations transforms;
  private final UnavailableColumns unavailable;
  private final boolean tombstones;
  private long lastRow;
  private int eventsOfRow;
  private String rowId = "";

  SinkStep(
      Publisher publisher,
      boolean withSchema,
      Map<String, String> connector,
      Notes notes,
      CaptureStatus status) {
    this.publisher = publisher;
    this.notes = notes;
    json = new ConnectJson(withSchema);
    snapshot = new SnapshotProgress(status);
    transforms = new Transformations(Configuration.from(connector));
    unavailable =
        new UnavailableColumns(
            connector.getOrDefault(
                "unavailable.value.placeholder", "__debezium_unavailable_value"));
    tombstones =
        publisher.wantsTombstones()
            && Boolean.parseBoolean(connector.getOrDefault("tombstones.on.delete", "true"));
  }

  @Override
  public void process(Exchange exchange) {
    CapturedRow row = CapturedRow.of(exchange);
    if (row.sequence() != lastRow) {
      lastRow = row.sequence();
      eventsOfRow = 0;
      rowId = row.live() ? row.id() : snapshotId(row);
    }
    // Debezium leaves this to its default, "false", and ConnectJson fills in no default.
    Struct source = row.envelope().getStruct("source");
    source.put("snapshot", source.get("snapshot"));
    SourceRecord record = transforms.transform(row.record());
    if (record == null) {
      return;
    }
    Map<String, String> headers = headersOf(row, record);
    Message message = exchange.getMessage();
    String routed =
        message.getHeader(DebeziumConstants.HEADER_IDENTIFIER, row.record().topic(), String.class);
    String destination = routed.equals(row.record().topic()) ? record.topic() : routed;
    byte[] keyPayload =
        record.key() == null ? null : json.payload(record.keySchema(), record.key());
    byte[] key = keyPayload == null ? null : json.whole(record.keySchema(), record.key());
    byte[] body = bodyOf(message, record);
    String operation = row.envelope().getString("op");
    var order = Publisher.Order.of(row.record().topic(), keyPayload, operation);
    if (body != null) {
      publisher.publish(row.ledger(), event(row, destination, headers, key, body), order);
    }
    if (tombstones && key != null && operation.equals("d")) {
      publisher.publish(row.ledger(), event(row, destination, headers, key, null), order);
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    lastRow = 0;
    snapshot.startOver();
  }

  @Override
  public void flush(Handle ledger) {}

  /**
   * A snapshot's row has no place in the log, so its content names it; without a key, with its
   * number.
   */
  private String snapshotId(CapturedRow row) {
    long number = snapshot.count(row);
    Struct after = row.envelope().getStruct("after");
    return row.id()
        + "-r"
        + Hashing.sha256()
            .newHasher()
            .putString(row.record().topic(), UTF_8)
            .putLong(row.record().key() == null ? number : 0)
            .putBytes(
                row.record().key() == null
                    ? new byte[0]
                    : json.payload(row.record().keySchema(), row.record().key()))
            .putBytes(json.payload(after.schema(), after))
            .hash()
            .toString()
            .substring(0, 32);
  }

  private Map<String, String> headersOf(CapturedRow row, SourceRecord transformed) {
    Map<String, String> headers = new HashMap<>(unavailable.headersFor(row));
    if (!headers.isEmpty()) {
      Struct source = row.envelope().getStruct("source");
      notes.aboutRows(
          "%s.%s is captured in part: an update that leaves a long value alone carries a placeholder or null for it. REPLICA IDENTITY FULL would send the value"
              .formatted(source.getString("schema"), source.getString("table")));
    }
    for (Header header : transformed.headers()) {
      if (header.value() instanceof String text) {
        headers.put(header.key(), text);
      } else if (header.value() != null) {
        headers.put(header.key(), new String(json.payload(header.schema(), header.value()), UTF_8));
      }
    }
    return headers;
  }

  /** A route that has made the body text or bytes has chosen the message itself. */
  private byte @Nullable [] bodyOf(Message message, SourceRecord record) {
    Object body = message.getBody();
    if (body instanceof byte[] || body instanceof InputStream || body instanceof StreamCache) {
      return message.getBody(byte[].class);
    }
    if (body != null && !(body instanceof Struct)) {
      return (body instanceof CharSequence ? body.toString() : Json.write(body)).getBytes(UTF_8);
    }
    return record.value() == null ? null : json.whole(record.valueSchema(), record.value());
  }

  private Event event(
      CapturedRow row,
      String destination,
      Map<String, String> headers,
      byte @Nullable [] key,
      byte @Nullable [] body) {
    int index = eventsOfRow++;
    if (index == MOST_EVENTS_OF_A_ROW) {
      throw new IllegalStateException(
          "the route makes more than " + MOST_EVENTS_OF_A_ROW + " events of one row");
    }
    return new Event(
        index == 0 ? rowId : rowId + "-" + index,
        row.sequence() * MOST_EVENTS_OF_A_ROW + index,
        destination,
        row.committedAt(),
        headers,
        key,
        body);
  }
}
