/** Who is making a request, what they may do, and what people are called. */
@NullMarked
package io.askwire.app.person;

import org.jspecify.annotations.NullMarked;
