package io.askwire.launcher.inbox;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Holds the newest items that fit into a number of bytes. */
final class Shelf<T extends Shelf.Item> {
  interface Item {
    String id();

    /** About how much memory it takes. */
    long bytes();
  }

  /** Some of the items, newest first, and how many there are in all. */
  record Page<T>(int total, List<T> items) {}

  private final long capacity;
  private final Deque<T> items = new ArrayDeque<>();
  private long used;

  Shelf(long capacityInBytes) {
    capacity = capacityInBytes;
  }

  synchronized void add(T item) {
    items.addFirst(item);
    used += item.bytes();
    while (used > capacity) {
      used -= items.removeLast().bytes();
    }
  }

  synchronized Page<T> page(int start, int limit) {
    return new Page<>(items.size(), items.stream().skip(start).limit(limit).toList());
  }

  synchronized Optional<T> find(String id) {
    return items.stream().filter(item -> item.id().equals(id)).findFirst();
  }

  synchronized void clear() {
    items.clear();
    used = 0;
  }
}
