package io.askwire.app.person;

/** Someone who has signed in. The address is in lower case. */
public record Person(String email, String name, boolean hasChosenName, boolean admin) {}
