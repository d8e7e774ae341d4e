/** Ranked search over questions and answers, on PostgreSQL's full-text index. */
@NullMarked
package io.askwire.app.search;

import org.jspecify.annotations.NullMarked;
