/** Takes stored messages to their channels' routes, with retries, back-off and parking. */
@NullMarked
package io.askwire.router.delivery;

import org.jspecify.annotations.NullMarked;
