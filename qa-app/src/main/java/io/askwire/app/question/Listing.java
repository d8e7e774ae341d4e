package io.askwire.app.question;

import io.askwire.app.paging.Stretch;

/**
 * One page of a list of questions.
 *
 * @param total how many the whole list has
 * @param isCounted false if a search has stopped short, so that there may be more
 * @param reachable how many of them can be paged to
 */
public record Listing(Stretch<Listed> page, long total, boolean isCounted, long reachable) {}
