package io.askwire.router.aggregate;

import org.infinispan.protostream.annotations.Proto;

/**
 * A question as of one change in the log.
 *
 * @param email the author's address, in lower case
 * @param title the title that was given, or else the text's first line
 */
@Proto
public record Question(long id, String email, String title, String text) {}
