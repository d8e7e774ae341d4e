package io.askwire.launcher.inbox;

/** A post on X, with the time of its arrival in ISO 8601. */
record Post(String id, String text, String created) implements Shelf.Item {
  @Override
  public long bytes() {
    return 200 + 2L * text.length();
  }
}
