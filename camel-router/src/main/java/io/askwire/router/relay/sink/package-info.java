/**
 * Where a relay publishes. Every sink takes messages without waiting, and says later what became of
 * each.
 */
@NullMarked
package io.askwire.router.relay.sink;

import org.jspecify.annotations.NullMarked;
