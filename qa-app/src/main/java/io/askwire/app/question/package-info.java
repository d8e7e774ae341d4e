/** Questions. */
@NullMarked
package io.askwire.app.question;

import org.jspecify.annotations.NullMarked;
