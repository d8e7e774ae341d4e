package io.askwire.router.aggregate;

import io.askwire.router.support.Text;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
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
    String text = row.getString("text");
    List<String> tags =
        row.<@Nullable String>getArray("tags").stream().flatMap(Stream::ofNullable).toList();
    return new Question(
        row.getInt64("id"),
        address(row.getString("email")),
        title(row.getString("title"), text),
        text,
        tags,
        row.getBoolean("imported"));
  }

  @Converter
  public static Answer toAnswer(Struct row) {
    return new Answer(
        row.getInt64("id"),
        row.getInt64("question_id"),
        address(row.getString("email")),
        row.getString("text"),
        row.getBoolean("accepted"),
        row.getBoolean("imported"));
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
