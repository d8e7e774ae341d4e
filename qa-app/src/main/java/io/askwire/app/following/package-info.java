/** What each person follows and has muted. The router reads both when it decides whom to mail. */
@NullMarked
package io.askwire.app.following;

import org.jspecify.annotations.NullMarked;
