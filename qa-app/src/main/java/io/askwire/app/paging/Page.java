package io.askwire.app.paging;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.net.URI;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A stretch of a list. */
public record Page<T>(
    List<T> items,
    @Schema(description = "The URL of the next page; null on the last", nullable = true)
        @Nullable URI next,
    @Schema(description = "The URL of the page before; for questions, but for the first page")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable URI previous,
    @Schema(description = "For questions: how many the whole list has")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable Long total) {
  public static <T> Page<T> whole(List<T> items) {
    return new Page<>(items, null, null, null);
  }
}
