/** What edits and deletions would destroy: earlier versions, deleted posts, and the way back. */
@NullMarked
package io.askwire.app.history;

import org.jspecify.annotations.NullMarked;
