/**
 * Reads the YAML routes and their templates, finds what is wrong with them, and starts them in
 * Camel.
 */
@NullMarked
package io.askwire.router.routes;

import org.jspecify.annotations.NullMarked;
