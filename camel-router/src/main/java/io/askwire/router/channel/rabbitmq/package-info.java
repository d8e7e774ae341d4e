/** RabbitMQ: CloudEvents, published persistent and confirmed. */
@NullMarked
package io.askwire.router.channel.rabbitmq;

import org.jspecify.annotations.NullMarked;
