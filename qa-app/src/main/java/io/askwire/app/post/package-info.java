/** What questions and answers share: their fields, and how they are stored. */
@NullMarked
package io.askwire.app.post;

import org.jspecify.annotations.NullMarked;
