package io.askwire.system.faults;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** What a message about a question says, in a form that both the model and the sinks can give. */
record Message(Channel channel, long question, String content) {
  static Message of(Channel channel, long question, Object... parts) {
    return new Message(
        channel, question, Stream.of(parts).map(String::valueOf).collect(joining(" | ")));
  }
}
