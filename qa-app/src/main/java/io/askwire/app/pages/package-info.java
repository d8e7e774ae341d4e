/** The web pages. Each works without JavaScript, and calls the same code as the REST API. */
@NullMarked
package io.askwire.app.pages;

import org.jspecify.annotations.NullMarked;
