package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.RabbitMq;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;

/** Compares the relay's bodies with Debezium Server's. On demand: see docs/performance.md. */
class DebeziumComparison {
  private static final List<String> TIMES = List.of("ts_ms", "ts_us", "ts_ns");
  private static final List<String> VERSION_AND_POSITION =
      List.of("version", "sequence", "txId", "lsn", "xmin");

  /** Each type, with a value of it. */
  private static final String VALUES =
      """
      true
      12::smallint
      -2147483647
      9007199254740993
      1.5::real
      0.1::float8
      'NaN'::float8
      12345.678::numeric(10, 3)
      -0.000012345678901234567890::numeric
      12.34::money
      'größe 日本 "quoted" \\ 😀'::text
      'short'::varchar(10)
      'pad'::char(5)
      '2024-02-29'::date
      '13:14:15.123456'::time
      '13:14:15+02'::timetz
      '2024-02-29 13:14:15.123456'::timestamp
      '1969-07-20 20:17:40.123'::timestamp(3)
      '2024-02-29 13:14:15.123456+02'::timestamptz
      'infinity'::timestamptz
      '1 year 2 days 03:04:05'::interval
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid
      '{"b": 1,  "a": [null]}'::json
      '{"b": 1,  "a": [null]}'::jsonb
      '<a>b</a>'::xml
      '\\x00ff10'::bytea
      'glad'::mood
      '{glad,sad}'::mood[]
      '{1,NULL,3}'::int[]
      '{a,"b,c",NULL}'::text[]
      '{}'::text[]
      '{1.5,2.25}'::numeric(5, 2)[]
      '{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}'::uuid[]
      '{2024-02-29 13:14:15+02}'::timestamptz[]
      '192.0.2.1'::inet
      '[1,5)'::int4range
      '101'::bit(3)
      '(1,2)'::point
      """;

  @Test
  void bodiesAreEqualApartFromVersionsTimesAndPositions() throws Exception {
    Database database = Postgres.shared().createDatabase();
    List<String> columns = new ArrayList<>();
    VALUES.lines().forEach(value -> columns.add(value + " as c" + columns.size()));
    String row = String.join(", ", columns);
    RabbitMq broker = RabbitMq.emptied();
    try (Handle session = database.open();
        var sql = session.getConnection().createStatement();
        Connection connection = broker.connect()) {
      sql.execute(
          """
          create type mood as enum ('glad', 'sad');
          create table plain as select 1 as id, %s;
          insert into plain values (2);
          create table whole as table plain;
          alter table plain add primary key (id), add made date not null default '2024-01-01';
          alter table whole add primary key (id), replica identity full;
          """
              .formatted(row));
      Channel channel = connection.createChannel();
      List<JsonNode> ours = listen(channel, "ours");
      List<JsonNode> theirs = listen(channel, "theirs");
      try (var peer = DebeziumServer.start(database, DebeziumServer.toRabbitMq(broker, "theirs"));
          var relay =
              RunningRelay.start(
                  database,
                  List.of(
                      "--prefix=shop",
                      "--tables=public.*",
                      "--to=" + broker.url() + "?exchange=ours"))) {
        for (String table : List.of("plain", "whole")) {
          sql.execute(
              """
              insert into %1$s select 3, %2$s;
              insert into %1$s values (4);
              update %1$s set c0 = false where id = 3;
              update %1$s set id = 5 where id = 1;
              delete from %1$s where id in (2, 3);
              """
                  .formatted(table, row));
        }
        peer.awaitThat("it has sent all", () -> theirs.size() >= 18);
        relay.await("it has sent all", () -> ours.size() >= 18);
      }

      assertThat(ours).hasSize(18);
      assertThat(theirs).hasSize(18);
      assertThat(ours.stream().map(DebeziumComparison::comparable).sorted().toList())
          .isEqualTo(theirs.stream().map(DebeziumComparison::comparable).sorted().toList());
    }
  }

  private static List<JsonNode> listen(Channel channel, String exchange) throws IOException {
    List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    String queue = channel.queueDeclare().getQueue();
    channel.exchangeDeclare(exchange, "topic", true);
    channel.queueBind(queue, exchange, "#");
    channel.basicConsume(
        queue, true, (tag, message) -> bodies.add(Received.json(message.getBody())), tag -> {});
    return bodies;
  }

  private static String comparable(JsonNode body) {
    ((ObjectNode) body.required("payload")).remove(TIMES);
    ((ObjectNode) body.requiredAt("/payload/source")).remove(TIMES).remove(VERSION_AND_POSITION);
    return body.toString();
  }
}
