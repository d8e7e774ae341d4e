/** Tags: their spelling, and how often each is used. */
@NullMarked
package io.askwire.app.tag;

import org.jspecify.annotations.NullMarked;
