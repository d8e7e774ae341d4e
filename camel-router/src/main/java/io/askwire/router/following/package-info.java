/**
 * What people have asked to hear of, or not to: qa-app's follows and mutes, and the link that
 * unsubscribes.
 */
@NullMarked
package io.askwire.router.following;

import org.jspecify.annotations.NullMarked;
