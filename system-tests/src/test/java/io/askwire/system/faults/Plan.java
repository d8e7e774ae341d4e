package io.askwire.system.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Which faults strike together. */
final class Plan {
  /** The faults after which not one message may come twice. */
  static final List<Fault> GENTLE =
      List.of(
          Fault.ROUTES_RELOADED,
          Fault.ROUTER_STOPPED,
          Fault.APP_KILLED,
          Fault.SMTP_ANSWERING_451,
          Fault.SMTP_HANGING,
          Fault.X_ANSWERING_429,
          Fault.X_ANSWERING_500);

  static final List<Fault> HARSH =
      List.of(
          Fault.ROUTER_KILLED,
          Fault.POSTGRES_KILLED,
          Fault.SMTP_DROPPING_THE_LINE_AFTER_DATA,
          Fault.SMTP_DOWN,
          Fault.EXCHANGE_DELETED,
          Fault.RABBITMQ_RESTARTED);

  private static final List<List<Fault>> EACH_FAULT_ONCE =
      List.of(
          GENTLE,
          HARSH,
          List.of(Fault.POSTGRES_RESTARTED, Fault.POSTGRES_DOWN_FOR_60_S),
          List.of(Fault.ROUTER_FROZEN, Fault.SMTP_HANGING_FOR_17_S));

  private Plan() {}

  /** Rounds with that many faults or a few more. Every third random one may repeat nothing. */
  static List<List<Fault>> forSeparatePrograms(int faults, Dice dice) {
    var rounds = new ArrayList<>(EACH_FAULT_ONCE);
    while (rounds.stream().mapToInt(List::size).sum() < faults) {
      boolean gentle = rounds.size() % 3 == 0;
      var round = new ArrayList<Fault>();
      for (Fault fault : Fault.values()) {
        for (int draw = 0; draw < 2; draw++) {
          if (dice.below(100) < percent(fault) && !(gentle && fault.mayRepeat())) {
            round.add(dice.below(round.size() + 1), fault);
          }
        }
      }
      rounds.add(round);
    }
    return rounds;
  }

  static List<List<Fault>> forUp(int faults) {
    return IntStream.range(0, faults)
        .mapToObj(n -> List.of(n % 2 == 0 ? Fault.UP_KILLED : Fault.UP_KILLED_WITH_ITS_CHILDREN))
        .toList();
  }

  /** The chance at each of a round's two draws. Slow faults are rare. */
  private static int percent(Fault fault) {
    return switch (fault) {
      case ROUTER_KILLED -> 65;
      case SMTP_ANSWERING_451, SMTP_DROPPING_THE_LINE_AFTER_DATA, X_ANSWERING_500 -> 60;
      case SMTP_DOWN, SMTP_HANGING, EXCHANGE_DELETED, X_ANSWERING_429, ROUTES_RELOADED -> 45;
      case POSTGRES_KILLED -> 30;
      case ROUTER_STOPPED, APP_KILLED -> 20;
      case RABBITMQ_RESTARTED, POSTGRES_RESTARTED -> 12;
      case ROUTER_FROZEN, SMTP_HANGING_FOR_17_S -> 4;
      case POSTGRES_DOWN_FOR_60_S, UP_KILLED, UP_KILLED_WITH_ITS_CHILDREN -> 0;
    };
  }
}
