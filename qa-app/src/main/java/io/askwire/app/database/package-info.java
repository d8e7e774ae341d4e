/** The connection to PostgreSQL: its schema, its health and its passing failures. */
@NullMarked
package io.askwire.app.database;

import org.jspecify.annotations.NullMarked;
