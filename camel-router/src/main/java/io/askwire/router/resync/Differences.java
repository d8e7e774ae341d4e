package io.askwire.router.resync;

import com.google.common.collect.Streams;
import io.askwire.router.aggregate.PostConverters;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Compares the ledger with the tables. PostgreSQL picks the rows that may differ. */
record Differences(Handle snapshot, Instant now) {
  private static final int FETCH_SIZE = 16; // Rows may be a megabyte each.
  private static final Schema QUESTION =
      post()
          .field("title", Schema.OPTIONAL_STRING_SCHEMA)
          .field("tags", SchemaBuilder.array(Schema.OPTIONAL_STRING_SCHEMA).build())
          .build();
  private static final Schema ANSWER =
      post()
          .field("question_id", Schema.INT64_SCHEMA)
          .field("accepted", Schema.BOOLEAN_SCHEMA)
          .build();

  private record Versions(@Nullable Struct known, @Nullable Struct current) {
    boolean differ(Function<Struct, Object> tidied) {
      return known == null || current == null || !tidied.apply(known).equals(tidied.apply(current));
    }
  }

  /**
   * Questions come first, as they do in the log. Of the answers, the deleted ones do: which came
   * first is not known, and a milestone that was never reached must not be announced.
   */
  Stream<SourceRecord> rows() {
    var question = new MissedRow("question", QUESTION, now);
    var answer = new MissedRow("answer", ANSWER, now);
    return Streams.concat(
        questions().map(row -> question.of(row.known(), row.current())),
        answers()
            .<Versions>mapMulti(Differences::acceptAfterPosting)
            .map(row -> answer.of(row.known(), row.current())));
  }

  private Stream<Versions> questions() {
    return compare(
            QUESTION,
            """
            SELECT known.id, known.email, known.text, known.imported, false, known.title,
              ARRAY(SELECT jsonb_array_elements_text(known.tags::jsonb)),
              found.id, found.email, found.text, found.imported, to_jsonb(found) @> '{"restored": true}', found.title, ARRAY(SELECT unnest(found.tags))
            FROM (SELECT * FROM router.question WHERE live) known FULL JOIN public.question found ON found.id = known.id
            WHERE (known.email, known.text, known.imported, known.tags::jsonb, known.title)
              IS DISTINCT FROM (found.email, found.text, found.imported, to_jsonb(found.tags),
                coalesce(found.title, left(split_part(found.text, E'\\n', 1), 200)))
            ORDER BY coalesce(found.id, known.id)
            """)
        .filter(row -> row.differ(PostConverters::toQuestion));
  }

  private Stream<Versions> answers() {
    return compare(
            ANSWER,
            """
            SELECT known.id, known.email, known.text, known.imported, false, known.question_id, known.accepted,
              found.id, found.email, found.text, found.imported, to_jsonb(found) @> '{"restored": true}', found.question_id, found.accepted
            FROM router.answer known FULL JOIN public.answer found ON found.id = known.id
            WHERE (known.email, known.text, known.imported, known.question_id, known.accepted)
              IS DISTINCT FROM (found.email, found.text, found.imported, found.question_id, found.accepted)
            ORDER BY found.id IS NOT NULL, coalesce(found.id, known.id)
            """)
        .filter(row -> row.differ(PostConverters::toAnswer));
  }

  /** A new answer that is already accepted stands for two changes. */
  private static void acceptAfterPosting(Versions row, Consumer<Versions> changes) {
    Struct current = row.current();
    if (row.known() != null
        || current == null
        || !current.getBoolean("accepted")
        || current.getBoolean("imported")
        || current.getBoolean("restored")) {
      changes.accept(row);
      return;
    }
    var posted = new Struct(ANSWER);
    ANSWER.fields().forEach(field -> posted.put(field, current.get(field)));
    changes.accept(new Versions(null, posted.put("accepted", false)));
    changes.accept(new Versions(posted, current));
  }

  /**
   * The query gives the schema's columns twice: as the ledger knows them, and as they are. It reads
   * {@code restored} through JSON, since a backup that qa-app has yet to migrate lacks that column.
   */
  private Stream<Versions> compare(Schema schema, String sql) {
    return snapshot
        .createQuery(sql)
        .setFetchSize(FETCH_SIZE)
        .map(
            (row, context) ->
                new Versions(
                    struct(schema, row, 1), struct(schema, row, 1 + schema.fields().size())))
        .stream();
  }

  private static @Nullable Struct struct(Schema schema, ResultSet columns, int first)
      throws SQLException {
    if (columns.getObject(first) == null) {
      return null;
    }
    var row = new Struct(schema);
    for (var field : schema.fields()) {
      Object value = columns.getObject(first + field.index());
      row.put(
          field, value instanceof Array tags ? Arrays.asList((Object[]) tags.getArray()) : value);
    }
    return row;
  }

  private static SchemaBuilder post() {
    return SchemaBuilder.struct()
        .optional()
        .field("id", Schema.INT64_SCHEMA)
        .field("email", Schema.STRING_SCHEMA)
        .field("text", Schema.STRING_SCHEMA)
        .field("imported", Schema.BOOLEAN_SCHEMA)
        .field("restored", Schema.BOOLEAN_SCHEMA);
  }
}
