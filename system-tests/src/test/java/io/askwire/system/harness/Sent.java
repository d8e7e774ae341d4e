package io.askwire.system.harness;

import java.util.List;

/** What the channels received between two calls of {@link Scenario#settle}. */
public record Sent(List<Mail> mails, List<String> posts, List<Event> events) {
  public List<String> recipients() {
    return mails.stream().map(Mail::to).toList();
  }

  public List<String> eventKeys() {
    return events.stream().map(Event::key).toList();
  }

  public boolean isEmpty() {
    return mails.isEmpty() && posts.isEmpty() && events.isEmpty();
  }
}
