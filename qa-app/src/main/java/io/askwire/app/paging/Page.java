package io.askwire.app.paging;

import java.net.URI;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A stretch of a list. */
public record Page<T>(
    List<T> items,
    @Schema(description = "The URL of the next page; null on the last", nullable = true)
        @Nullable URI next) {}
