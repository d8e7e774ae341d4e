package io.askwire.app.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question that a search found.
 *
 * @param answerId the answer that the snippet is from, if that matched best
 */
public record Hit(long questionId, @Nullable Long answerId, List<Span> snippet) {}
