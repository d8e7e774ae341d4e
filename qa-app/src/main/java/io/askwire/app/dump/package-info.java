/** {@code askwire import}: loads a Stack Exchange dump, with no need for a running app. */
@NullMarked
package io.askwire.app.dump;

import org.jspecify.annotations.NullMarked;
