package io.askwire.router.routes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * That a rule has run on a change.
 *
 * @param error null if all went well; else the first
 * @param missed those whom it did not tell, as far as it had come to name them
 * @param served for how many of its audience it ran well; null for a rule without {@code forEach}
 */
public record Verdict(
    Rule rule, @Nullable String error, List<String> missed, @Nullable Integer served) {}
