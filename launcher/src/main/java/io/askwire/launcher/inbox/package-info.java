/** Stands in for a mail server and for X, and shows what they receive. */
@NullMarked
package io.askwire.launcher.inbox;

import org.jspecify.annotations.NullMarked;
