package io.askwire.app.search;

/** A piece of a snippet: plain text, never HTML. It is marked if it is a word searched for. */
public record Span(String text, boolean marked) {}
