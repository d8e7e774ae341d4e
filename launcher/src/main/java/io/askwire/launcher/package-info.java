/** {@code askwire up}: starts, watches and stops the parts of a local Askwire. */
@NullMarked
package io.askwire.launcher;

import org.jspecify.annotations.NullMarked;
