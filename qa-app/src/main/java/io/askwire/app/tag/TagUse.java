package io.askwire.app.tag;

/** A tag, and how many questions have it. */
public record TagUse(String name, long questions) {}
