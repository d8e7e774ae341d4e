/** The shipped channels' connections, and the steps through which routes reach them. */
@NullMarked
package io.askwire.router.channel;

import org.jspecify.annotations.NullMarked;
