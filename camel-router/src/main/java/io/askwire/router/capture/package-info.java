/** Reads PostgreSQL's log with Debezium's connector, and commits each batch with its checkpoint. */
@NullMarked
package io.askwire.router.capture;

import org.jspecify.annotations.NullMarked;
