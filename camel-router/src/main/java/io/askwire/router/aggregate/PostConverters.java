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
    return question(
        row.getInt64("id"), row.getString("email"), row.getString("title"), row.getString("text"));
  }

  @Converter
  public static Answer toAnswer(Struct row) {
    return answer(
        row.getInt64("id"),
        row.getInt64("question_id"),
        row.getString("email"),
        row.getString("text"));
  }

  public static Answer answer(long id, long questionId, String email, String text) {
    return new Answer(id, questionId, address(email), text);
  }

  public static Question question(long id, String email, @Nullable String title, String text) {
    return new Question(
        id, address(email), title == null || title.isBlank() ? firstLine(text) : title, text);
  }

  private static String address(String email) {
    return email.strip().toLowerCase(Locale.ROOT);
  }

  private static String firstLine(String text) {
    return Text.cut(
        text.stripLeading().lines().findFirst().orElse("").strip(), LONGEST_DERIVED_TITLE);
  }
}
