/**
 * The durable hand-over between a rule, which stores a message, and the channel that delivers it.
 */
@NullMarked
package io.askwire.router.outbox;

import org.jspecify.annotations.NullMarked;
