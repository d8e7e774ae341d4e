package io.askwire.router.following;

import io.askwire.router.support.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * Asked just before sending, so that a person's choice also holds for mail that is already waiting.
 */
public record Mutes(Handle session) {
  /** A message's recipient, and the question that it is about. */
  public record Addressee(String address, long question) {}

  /** Those who must not get their message, each with the reason. */
  public Map<Addressee, String> reasonsToWithhold(List<Addressee> addressees) {
    if (addressees.isEmpty()) {
      return Map.of();
    }
    Map<Addressee, String> reasons = new HashMap<>();
    session
        .createQuery(
            """
            SELECT address, about, CASE
                WHEN question_id IS NOT NULL THEN 'muted this question'
                WHEN tag IS NOT NULL THEN 'muted the tag ' || tag
                ELSE 'muted all mail' END
            FROM unnest(:address, :question) AS addressee(address, about) JOIN askwire_app.mute ON email = address
            WHERE question_id = about OR num_nonnulls(question_id, tag) = 0
              OR tag IN (SELECT lower(unnest(tags)) FROM public.question WHERE id = about)
            """)
        .bind("address", Column.text(addressees, Addressee::address))
        .bind("question", Column.numbers(addressees, Addressee::question))
        .map(
            (row, context) ->
                Map.entry(
                    new Addressee(row.getString(1), row.getLong(2)),
                    "the recipient has " + row.getString(3)))
        .forEach(muted -> reasons.put(muted.getKey(), muted.getValue()));
    addressees.stream()
        .filter(addressee -> addressee.address().endsWith(".invalid"))
        .forEach(addressee -> reasons.put(addressee, "an address under .invalid is never mailed"));
    return reasons;
  }
}
