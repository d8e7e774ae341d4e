/** How a long list is asked for and returned, a stretch at a time. */
@NullMarked
package io.askwire.app.paging;

import org.jspecify.annotations.NullMarked;
