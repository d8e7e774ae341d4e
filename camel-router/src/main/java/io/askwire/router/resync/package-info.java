/**
 * Finds what the router missed while it had no whole slot, by comparing the ledger with the tables.
 */
@NullMarked
package io.askwire.router.resync;

import org.jspecify.annotations.NullMarked;
