package io.askwire.router.outbox;

/** What a channel sends, as its steps show. */
public enum Medium {
  MAIL,
  X,
  /** A broker, a webhook, or any other component. */
  OTHER;

  /** People should not read what has been deleted. A program needs the whole log. */
  public boolean withholdsDeletedPosts() {
    return this != OTHER;
  }
}
