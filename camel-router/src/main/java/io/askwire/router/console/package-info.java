/** The router's HTTP port: health, metrics, and the console as pages and as JSON. */
@NullMarked
package io.askwire.router.console;

import org.jspecify.annotations.NullMarked;
