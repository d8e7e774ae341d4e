package io.askwire.app.signin;

/** Someone who has just proved their address, and the page that they were after. */
record Arrival(String email, Destination next) {}
