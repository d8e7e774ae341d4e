package io.askwire.router.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.json.JsonConverter;

class ConnectJsonTest {
  @Property(seed = "1", tries = 300)
  void writesTheBytesOfConnectsOwnConverter(
      @ForAll("rows") SchemaAndValue row, @ForAll boolean withSchema) {
    try (var stock = new JsonConverter()) {
      stock.configure(
          Map.of("schemas.enable", withSchema, "replace.null.with.default", false), false);

      assertThat(new ConnectJson(withSchema).whole(row.schema(), row.value()))
          .isEqualTo(stock.fromConnectData("", row.schema(), row.value()));
    }
  }

  @Provide
  Arbitrary<SchemaAndValue> rows() {
    return rowOf(Arbitraries.oneOf(columns(), rowOf(columns())));
  }

  private static Arbitrary<SchemaAndValue> columns() {
    var texts = Arbitraries.strings().withChars("a\"\\\n\0é漢🐢").ofMaxLength(20);
    return Arbitraries.oneOf(
        of(SchemaBuilder.string().defaultValue("unset"), texts),
        of(SchemaBuilder.int16(), Arbitraries.shorts()),
        of(SchemaBuilder.int32(), Arbitraries.integers()),
        of(SchemaBuilder.int64(), Arbitraries.longs()),
        of(SchemaBuilder.float64(), Arbitraries.of(0.1, -1e300, Double.NaN)),
        of(SchemaBuilder.bool(), Arbitraries.of(true, false)),
        of(SchemaBuilder.bytes(), Arbitraries.bytes().array(byte[].class)),
        of(Decimal.builder(2), Arbitraries.longs().map(cents -> BigDecimal.valueOf(cents, 2))),
        of(
            Timestamp.builder(),
            Arbitraries.longs().map(millis -> Timestamp.toLogical(Timestamp.SCHEMA, millis))),
        of(SchemaBuilder.array(Schema.STRING_SCHEMA), texts.list().ofMaxSize(3)),
        of(
            SchemaBuilder.map(Schema.STRING_SCHEMA, Schema.STRING_SCHEMA),
            Arbitraries.maps(texts, texts).ofMaxSize(3)));
  }

  private static Arbitrary<SchemaAndValue> of(SchemaBuilder type, Arbitrary<?> values) {
    Schema schema = type.optional().build();
    return values.injectNull(0.2).map(value -> new SchemaAndValue(schema, value));
  }

  private static Arbitrary<SchemaAndValue> rowOf(Arbitrary<SchemaAndValue> columns) {
    return columns.list().ofMaxSize(6).map(ConnectJsonTest::row);
  }

  private static SchemaAndValue row(List<SchemaAndValue> columns) {
    var builder = SchemaBuilder.struct();
    columns.forEach(column -> builder.field("c\"é" + builder.fields().size(), column.schema()));
    var row = new Struct(builder.build());
    row.schema().fields().forEach(field -> row.put(field, columns.get(field.index()).value()));
    return new SchemaAndValue(row.schema(), row);
  }
}
