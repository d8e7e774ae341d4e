/**
 * The router: turns PostgreSQL's log into notifications. This package wires the others together.
 */
@NullMarked
package io.askwire.router;

import org.jspecify.annotations.NullMarked;
