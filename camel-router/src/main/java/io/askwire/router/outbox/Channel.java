package io.askwire.router.outbox;

import org.apache.camel.CamelContext;
import org.apache.camel.Processor;

/** A configured channel and the route that delivers one of its messages, or throws. */
public record Channel(ChannelSpec spec, CamelContext context, Processor route) {}
