/**
 * The fault suite. In each round of a {@link Trial}, {@link Writers} write while a {@link Saboteur}
 * strikes; then the {@link Model} turns the committed {@link History} into the messages that are
 * due, and a {@link Checker} compares them with what the {@link Sinks} received.
 */
package io.askwire.system.faults;
