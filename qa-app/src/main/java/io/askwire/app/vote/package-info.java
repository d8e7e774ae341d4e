/**
 * Votes: one for each person and post, kept apart from the posts and so out of the router's sight.
 */
@NullMarked
package io.askwire.app.vote;

import org.jspecify.annotations.NullMarked;
