/** Runs the packaged programs and the servers around them, all on free loopback ports. */
package io.askwire.system.harness;
