/** The Q&amp;A service: a REST API over the tables that the router watches. */
@NullMarked
package io.askwire.app;

import org.jspecify.annotations.NullMarked;
