package io.askwire.router.following;

import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * Asked just before sending, so that a person's choice also holds for mail that is already waiting.
 */
public record Mutes(Handle session) {
  /** A message's recipient, and the question that it is about, with its tags at the time. */
  public record Addressee(String address, long question, List<String> tags) {}

  /** The first 20 things that a person has muted, the widest first. */
  public List<String> of(String address) {
    return session
        .select(
            """
            SELECT coalesce('question ' || question_id, 'the tag ' || tag, 'all mail') FROM askwire_app.mute
            WHERE email = ? ORDER BY question_id NULLS FIRST, tag NULLS FIRST LIMIT 20
            """,
            address)
        .mapTo(String.class)
        .list();
  }

  /** Those who must not get their message, each with the reason. */
  public Map<Addressee, String> reasonsToWithhold(List<Addressee> addressees) {
    if (addressees.isEmpty()) {
      return Map.of();
    }
    Map<Addressee, String> reasons = new HashMap<>();
    session
        .createQuery(
            """
            SELECT number, CASE
                WHEN question_id IS NOT NULL THEN 'muted this question'
                WHEN tag IS NOT NULL THEN 'muted the tag ' || tag
                ELSE 'muted all mail' END
            FROM unnest(:address, :question, :tags) WITH ORDINALITY AS addressee(address, about, tags_then, number)
              -- The offset keeps it to one look-up for each address, whatever the statistics say.
              CROSS JOIN LATERAL (SELECT * FROM askwire_app.mute WHERE email = address OFFSET 0) mute
            WHERE question_id = about OR num_nonnulls(question_id, tag) = 0
              OR tag IN (SELECT lower(json_array_elements_text(tags_then::json)))
              OR tag IN (SELECT lower(unnest(tags)) FROM public.question WHERE id = about)
            """)
        .bind("address", Column.text(addressees, Addressee::address))
        .bind("tags", Column.text(addressees, addressee -> Json.write(addressee.tags())))
        .bind("question", Column.numbers(addressees, Addressee::question))
        .map(
            (row, context) ->
                Map.entry(
                    addressees.get(row.getInt(1) - 1), "the recipient has " + row.getString(2)))
        .forEach(muted -> reasons.put(muted.getKey(), muted.getValue()));
    addressees.stream()
        .filter(addressee -> addressee.address().endsWith(".invalid"))
        .forEach(addressee -> reasons.put(addressee, "an address under .invalid is never mailed"));
    return reasons;
  }
}
