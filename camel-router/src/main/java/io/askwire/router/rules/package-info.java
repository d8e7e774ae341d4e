/** Loads the YAML routes and their templates, and puts each change through the rules. */
@NullMarked
package io.askwire.router.rules;

import org.jspecify.annotations.NullMarked;
