package io.askwire.system.faults;

import io.askwire.system.harness.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/**
 * Who follows and mutes what for the length of a round. They change only while nothing is being
 * sent, so the model can tell exactly whom each change is for.
 */
record Subscriptions(Set<Entry> follows, Set<Entry> mutes) {
  static final Subscriptions NONE = new Subscriptions(Set.of(), Set.of());
  static final List<String> TAGS = List.of("beer", "wine", "cider");
  private static final int QUESTIONS_AHEAD = 3000;

  /** Only a question that exists can be followed. The name puts this after qa-app's triggers. */
  static final String SCHEMA =
      """
      create table history.follow (email text, question bigint, tag text);
      create table history.mute (like history.follow);
      create index on history.follow (question);
      create index on history.mute (question);
      create function history.subscribe() returns trigger language plpgsql as $$
      begin
        insert into askwire_app.follow select * from history.follow where question in (select id from added);
        insert into askwire_app.mute select * from history.mute where question in (select id from added);
        return null;
      end $$;
      create trigger when_asked after insert on public.question
        referencing new table as added execute function history.subscribe();
      """;

  /** Of a question, of a tag, or with neither, of everything. */
  record Entry(String email, Long question, String tag) {}

  /** Covers the newest questions, and those that the round is going to ask. */
  static Subscriptions draw(Dice dice, long newestQuestion) {
    var drawn = new Subscriptions(new HashSet<>(), new HashSet<>());
    for (long question = newestQuestion - 20;
        question < newestQuestion + QUESTIONS_AHEAD;
        question++) {
      while (dice.oneIn(4)) {
        drawn.follows.add(new Entry(dice.email(), question, null));
      }
      if (dice.oneIn(3)) {
        drawn.mutes.add(new Entry(dice.email(), question, null));
      }
    }
    for (String tag : TAGS) {
      drawn.follows.add(new Entry(dice.email(), null, tag));
      drawn.follows.add(new Entry(dice.email(), null, tag));
      drawn.mutes.add(new Entry(dice.email(), null, tag));
    }
    drawn.mutes.add(new Entry(dice.email(), null, null));
    return drawn;
  }

  void store(Handle handle) {
    replace(handle, "follow", follows);
    replace(handle, "mute", mutes);
  }

  List<String> followersOf(long question) {
    return Dice.PEOPLE.stream()
        .filter(email -> follows.contains(new Entry(email, question, null)))
        .toList();
  }

  List<String> followersOf(List<String> tags) {
    return Dice.PEOPLE.stream().filter(email -> hasOneOf(follows, email, tags)).toList();
  }

  boolean hasMuted(String email, long question, List<String> tags) {
    return mutes.contains(new Entry(email, null, null))
        || mutes.contains(new Entry(email, question, null))
        || hasOneOf(mutes, email, tags);
  }

  private static boolean hasOneOf(Set<Entry> entries, String email, List<String> tags) {
    return tags.stream().anyMatch(tag -> entries.contains(new Entry(email, null, tag)));
  }

  private static void replace(Handle handle, String table, Set<Entry> entries) {
    handle.execute("delete from askwire_app." + table);
    handle.execute("delete from history." + table);
    handle.execute(
        "insert into history.%1$s select * from json_populate_recordset(null::history.%1$s, ?::json)"
            .formatted(table),
        Json.write(entries));
    handle.execute(
        "insert into askwire_app.%1$s select * from history.%1$s where question is null or question in (select id from question)"
            .formatted(table));
  }
}
