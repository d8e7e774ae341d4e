package io.askwire.app.question;

import io.askwire.app.search.Hit;
import org.jspecify.annotations.Nullable;

/** A question in a list, with what matched if the list is a search. */
public record Listed(Question question, @Nullable Hit match) {}
