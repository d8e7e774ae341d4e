/** Mail: MIME messages, sent by camel-mail over a pool of kept SMTP connections. */
@NullMarked
package io.askwire.router.channel.mail;

import org.jspecify.annotations.NullMarked;
