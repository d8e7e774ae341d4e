/** Answers. */
@NullMarked
package io.askwire.app.answer;

import org.jspecify.annotations.NullMarked;
