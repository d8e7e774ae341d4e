/** A durable, password-protected PostgreSQL that lives in the data folder. */
@NullMarked
package io.askwire.launcher.postgres;

import org.jspecify.annotations.NullMarked;
