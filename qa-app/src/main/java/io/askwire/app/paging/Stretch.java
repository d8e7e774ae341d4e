package io.askwire.app.paging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list, with the {@code after} that asks for the next part, if there is one. */
public record Stretch<T>(List<T> items, @Nullable Long nextAfter) {}
