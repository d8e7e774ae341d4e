/**
 * What an operator can see of the router and do to it, for the console's pages, its API and the
 * metrics.
 */
@NullMarked
package io.askwire.router.status;

import org.jspecify.annotations.NullMarked;
