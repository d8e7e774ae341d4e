package io.askwire.router.aggregate;

/**
 * An answer as of one change in the log.
 *
 * @param email the author's address, in lower case
 */
public record Answer(long id, long questionId, String email, String text) {}
