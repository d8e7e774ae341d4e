/** Times Askwire, its peers and bare loops in turn. On demand: start at {@link Benchmark}. */
package io.askwire.system.benchmark;
