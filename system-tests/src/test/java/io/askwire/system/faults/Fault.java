package io.askwire.system.faults;

import java.util.Set;

/** What can go wrong, and how many messages docs/guarantees.md lets it repeat on which channels. */
enum Fault {
  ROUTER_KILLED(Target.ROUTER, Fault.IN_FLIGHT, Channel.values()),
  ROUTER_STOPPED(Target.ROUTER),
  ROUTER_FROZEN(Target.ROUTER, Fault.IN_FLIGHT, Channel.values()),
  ROUTES_RELOADED(Target.ROUTER),
  APP_KILLED(Target.APP),
  UP_KILLED(Target.UP, Fault.IN_FLIGHT, Channel.values()),
  UP_KILLED_WITH_ITS_CHILDREN(Target.UP, Fault.IN_FLIGHT, Channel.values()),
  POSTGRES_KILLED(Target.POSTGRES, Fault.IN_FLIGHT, Channel.values()),
  POSTGRES_RESTARTED(Target.POSTGRES, Fault.IN_FLIGHT, Channel.values()),
  POSTGRES_DOWN_FOR_60_S(Target.POSTGRES, Fault.IN_FLIGHT, Channel.values()),
  SMTP_DOWN(Target.SMTP, Fault.IN_FLIGHT, Channel.MAIL),
  SMTP_HANGING(Target.SMTP),
  SMTP_HANGING_FOR_17_S(Target.SMTP),
  SMTP_ANSWERING_451(Target.SMTP),
  SMTP_DROPPING_THE_LINE_AFTER_DATA(Target.SMTP, Fault.LINES_DROPPED, Channel.MAIL),
  RABBITMQ_RESTARTED(Target.RABBITMQ, Fault.IN_FLIGHT, Channel.RABBITMQ),
  EXCHANGE_DELETED(Target.RABBITMQ, Fault.IN_FLIGHT, Channel.RABBITMQ),
  X_ANSWERING_429(Target.X),
  X_ANSWERING_500(Target.X);

  static final int IN_FLIGHT = 64;
  static final int LINES_DROPPED = 5;

  /** A round's faults strike one target in turn, and all targets at once. */
  enum Target {
    ROUTER,
    APP,
    UP,
    POSTGRES,
    SMTP,
    RABBITMQ,
    X
  }

  private final Target target;
  private final int repeats;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Channel> channels;

  Fault(Target target) {
    this(target, 0);
  }

  Fault(Target target, int repeats, Channel... channels) {
    this.target = target;
    this.repeats = repeats;
    this.channels = Set.of(channels);
  }

  Target target() {
    return target;
  }

  boolean mayRepeat() {
    return repeats > 0;
  }

  int repeatsOn(Channel channel) {
    return channels.contains(channel) ? repeats : 0;
  }
}
