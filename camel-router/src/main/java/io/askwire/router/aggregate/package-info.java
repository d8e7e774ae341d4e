/**
 * Turns captured rows into questions and answers, keeps each question's tally, and says what
 * changed.
 */
@NullMarked
package io.askwire.router.aggregate;

import org.jspecify.annotations.NullMarked;
