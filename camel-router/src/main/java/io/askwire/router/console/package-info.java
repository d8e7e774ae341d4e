/** The router's HTTP port: health and metrics. */
@NullMarked
package io.askwire.router.console;

import org.jspecify.annotations.NullMarked;
