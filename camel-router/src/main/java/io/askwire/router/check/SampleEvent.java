package io.askwire.router.check;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Ascii;
import io.askwire.router.aggregate.Answer;
import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.PostConverters;
import io.askwire.router.aggregate.Question;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change as a person writes it in a file. Only the type is required. */
record SampleEvent(
    @Nullable String type,
    @Nullable Post question,
    @Nullable Post answer,
    @Nullable Integer answerCount,
    @Nullable List<String> followers) {
  private static final Post UNSAID = new Post(null, null, null, null, null);
  private static final JsonMapper READER =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  record Post(
      @Nullable Long id,
      @Nullable String email,
      @Nullable String title,
      @Nullable String text,
      @Nullable List<String> tags) {}

  static SampleEvent read(Path file) {
    try {
      return requireNonNullElse(
          READER.readValue(file.toFile(), SampleEvent.class),
          new SampleEvent(null, null, null, null, null));
    } catch (UnrecognizedPropertyException e) {
      throw new StartupFault(
          "%s: there is no field '%s'; there are %s"
              .formatted(file, e.getPropertyName(), e.getKnownPropertyIds()));
    } catch (JsonProcessingException e) {
      throw new StartupFault(
          file + ":" + e.getLocation().getLineNr() + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new StartupFault(Text.cause(e));
    }
  }

  /**
   * A new answer is taken to raise the question's peak, as it does unless answers have been
   * deleted.
   */
  List<Change> changes(String publicUrl, Instant now) {
    String named = Ascii.toLowerCase(requireNonNullElse(type, "").strip());
    if (!Change.TYPES.contains(named)) {
      throw new StartupFault("the event's type must be one of " + Change.TYPES);
    }
    Post asked = requireNonNullElse(question, UNSAID);
    Post answered = requireNonNullElse(answer, UNSAID);
    long id = requireNonNullElse(asked.id(), 1L);
    String text = requireNonNullElse(asked.text(), "A question?");
    var theQuestion =
        new Question(
            id,
            PostConverters.address(requireNonNullElse(asked.email(), "asker@example.com")),
            PostConverters.title(asked.title(), text),
            text,
            requireNonNullElse(asked.tags(), List.of()),
            false);
    boolean hasAnswer = Change.hasAnswer(named);
    Answer theAnswer =
        hasAnswer
            ? new Answer(
                requireNonNullElse(answered.id(), 1L),
                id,
                PostConverters.address(requireNonNullElse(answered.email(), "helper@example.com")),
                requireNonNullElse(answered.text(), "An answer."),
                named.equals(Change.ANSWER_ACCEPTED),
                false)
            : null;
    int count = requireNonNullElse(answerCount, hasAnswer ? 1 : 0);
    return (named.equals(Change.ANSWER_CREATED)
            ? Stream.of(named, Change.QUESTION_PEAKED)
            : Stream.of(named))
        .map(
            each ->
                new Change(
                    "sample",
                    each,
                    now,
                    theQuestion,
                    theAnswer,
                    count,
                    publicUrl + "/question/" + id))
        .toList();
  }
}
