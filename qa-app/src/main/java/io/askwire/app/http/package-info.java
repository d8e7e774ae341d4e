/** What every request must satisfy, and how a refusal is worded. */
@NullMarked
package io.askwire.app.http;

import org.jspecify.annotations.NullMarked;
