/**
 * The check command: validates a routes folder, and shows what its rules make of a sample event.
 */
@NullMarked
package io.askwire.router.check;

import org.jspecify.annotations.NullMarked;
