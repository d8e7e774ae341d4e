/** What a post looks like to the person who reads it: its author's name, and their own vote. */
@NullMarked
package io.askwire.app.reader;

import org.jspecify.annotations.NullMarked;
