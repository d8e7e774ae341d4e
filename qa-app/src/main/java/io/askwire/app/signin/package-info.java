/** How people prove who they are, and the one place that keeps everyone else out. */
@NullMarked
package io.askwire.app.signin;

import org.jspecify.annotations.NullMarked;
