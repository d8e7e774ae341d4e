/** Keeps one member's requests from taking what the others need. */
@NullMarked
package io.askwire.app.limits;

import org.jspecify.annotations.NullMarked;
