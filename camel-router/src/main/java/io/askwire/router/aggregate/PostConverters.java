package io.askwire.router.aggregate;

import io.askwire.router.support.Text;
import java.util.Locale;
import org.apache.camel.Converter;
import org.apache.camel.TypeConverters;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Camel type converters from Debezium's rows. Plain SQL may have written them, so nothing is
 * assumed tidy.
 */
public final class PostConverters implements TypeConverters {
  private static final int LONGEST_DERIVED_TITLE = 200;

  @Converter
  public static Question toQuestion(Struct row) {
    var columns = new Columns("question", row);
    String text = columns.required("text", String.class);
    return new Question(
        columns.required("id", Long.class),
        address(columns.required("email", String.class)),
        title(columns.optional("title", String.class), text),
        text,
        columns.strings("tags"),
        columns.required("imported", Boolean.class));
  }

  @Converter
  public static Answer toAnswer(Struct row) {
    var columns = new Columns("answer", row);
    return new Answer(
        columns.required("id", Long.class),
        columns.required("question_id", Long.class),
        address(columns.required("email", String.class)),
        columns.required("text", String.class),
        columns.required("accepted", Boolean.class),
        columns.required("imported", Boolean.class));
  }

  public static String address(String email) {
    return email.strip().toLowerCase(Locale.ROOT);
  }

  /** Without a title, the text's first line serves. */
  public static String title(@Nullable String given, String text) {
    return given == null || given.isBlank()
        ? Text.cut(
            text.stripLeading().lines().findFirst().orElse("").strip(), LONGEST_DERIVED_TITLE)
        : given;
  }
}
