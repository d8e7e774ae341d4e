/** The relay: any tables to one sink, in Debezium's format, with no outbox. */
@NullMarked
package io.askwire.router.relay;

import org.jspecify.annotations.NullMarked;
