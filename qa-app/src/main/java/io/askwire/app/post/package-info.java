/** What questions and answers share: their fields, their pages and how they are stored. */
@NullMarked
package io.askwire.app.post;

import org.jspecify.annotations.NullMarked;
