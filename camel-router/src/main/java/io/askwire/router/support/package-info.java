/** What every other package leans on: settings, JSON, text and the database. */
@NullMarked
package io.askwire.router.support;

import org.jspecify.annotations.NullMarked;
