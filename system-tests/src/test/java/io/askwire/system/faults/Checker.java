package io.askwire.system.faults;

import io.askwire.system.faults.Finding.Flaw;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Compares what arrived with what was due, as a receiver that drops repeats by id would see it. */
final class Checker {
  private final Map<Channel, Map<String, Message>> seen = new EnumMap<>(Channel.class);

  /** Judges one channel's part of a round. Ids are remembered from one round to the next. */
  Tally judge(Channel channel, Model.Due allDue, List<Arrival> arrivals, long bound) {
    List<Message> due =
        allDue.messages().stream().filter(message -> message.channel() == channel).toList();
    Map<Message, Queue<Integer>> awaited = placesOf(due);
    Map<String, Message> byId = seen.computeIfAbsent(channel, key -> new HashMap<>());
    Map<Long, Integer> furthest = new HashMap<>();
    var findings = new ArrayList<Finding>();
    long repeats = 0;

    for (Arrival arrival : arrivals) {
      Message message = arrival.message();
      if (message.channel() != channel) {
        continue;
      }
      Message earlier = byId.putIfAbsent(arrival.id(), message);
      Queue<Integer> places = awaited.get(message);
      if (message.equals(earlier)) {
        if (++repeats > bound) {
          findings.add(new Finding(Flaw.REPEATED_BEYOND_THE_BOUND, message));
        }
      } else if (earlier != null || places == null) {
        findings.add(new Finding(Flaw.INVENTED, message));
      } else if (places.isEmpty()) {
        findings.add(new Finding(Flaw.REPEATED_UNDER_A_NEW_ID, message));
      } else {
        int place = places.remove();
        if (channel.isOrdered() && furthest.merge(message.question(), place, Math::max) > place) {
          findings.add(new Finding(Flaw.OUT_OF_ORDER, message));
        }
      }
    }
    List<Message> absent =
        awaited.values().stream().flatMap(Queue::stream).sorted().map(due::get).toList();
    List<Message> missing =
        absent.stream().filter(message -> !allDue.withholdable().contains(message)).toList();
    missing.forEach(message -> findings.add(new Finding(Flaw.MISSING, message)));
    return new Tally(due.size(), absent.size() - missing.size(), repeats, bound, findings);
  }

  private static Map<Message, Queue<Integer>> placesOf(List<Message> due) {
    Map<Message, Queue<Integer>> places = new HashMap<>();
    for (int place = 0; place < due.size(); place++) {
      places.computeIfAbsent(due.get(place), message -> new ArrayDeque<>(1)).add(place);
    }
    return places;
  }
}
