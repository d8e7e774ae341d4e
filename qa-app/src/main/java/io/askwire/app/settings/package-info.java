/** The ASKWIRE_* environment variables, checked before anything starts. */
@NullMarked
package io.askwire.app.settings;

import org.jspecify.annotations.NullMarked;
