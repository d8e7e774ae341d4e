/** HTTP webhooks: their signature, and the timeouts that a channel needs. */
@NullMarked
package io.askwire.router.channel.webhook;

import org.jspecify.annotations.NullMarked;
