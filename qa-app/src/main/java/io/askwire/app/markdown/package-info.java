/** Turns what people write into HTML that cannot run. */
@NullMarked
package io.askwire.app.markdown;

import org.jspecify.annotations.NullMarked;
