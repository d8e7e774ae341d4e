package io.askwire.system.faults;

/** A message that a sink took, and the id by which its receiver would know a repeat. */
record Arrival(String id, Message message) {}
