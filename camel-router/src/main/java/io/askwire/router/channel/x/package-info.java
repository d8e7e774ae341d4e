/** X: posts through API v2, signed with OAuth 1.0a. */
@NullMarked
package io.askwire.router.channel.x;

import org.jspecify.annotations.NullMarked;
