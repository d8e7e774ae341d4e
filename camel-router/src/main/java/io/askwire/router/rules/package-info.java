/** Keeps the current rules, swaps them when they are edited, and puts each change through them. */
@NullMarked
package io.askwire.router.rules;

import org.jspecify.annotations.NullMarked;
