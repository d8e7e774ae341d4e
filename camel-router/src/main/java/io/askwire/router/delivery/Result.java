package io.askwire.router.delivery;

import io.askwire.router.outbox.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * A claim that is done with.
 *
 * @param outcome null if it is handed back untried
 */
record Result(Claim claim, @Nullable Outcome outcome) {}
