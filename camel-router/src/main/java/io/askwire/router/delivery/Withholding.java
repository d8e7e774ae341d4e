package io.askwire.router.delivery;

import io.askwire.router.following.Mutes;
import io.askwire.router.outbox.DeletedPosts;
import io.askwire.router.outbox.Medium;
import io.askwire.router.outbox.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The last look at messages before they are sent: a person's choice holds for those that wait. */
record Withholding(Handle session) {
  /** The results, by message, of those that must not be sent now. */
  Map<Long, Result> of(List<Claim> claims, Medium medium) {
    Map<Long, Result> results = new HashMap<>();
    var mutes =
        new Mutes(session)
            .reasonsToWithhold(
                claims.stream().flatMap(claim -> claim.addressee().stream()).toList());
    var posts = new DeletedPosts(session);
    Set<Long> withoutPost =
        medium.withholdsDeletedPosts() && !claims.isEmpty()
            ? posts.findWithoutPost(claims.stream().map(Claim::id).toList())
            : Set.of();
    Set<Long> erased = withoutPost.isEmpty() ? Set.of() : posts.withhold(withoutPost);
    for (Claim claim : claims) {
      Optional<String> muted = claim.addressee().map(mutes::get);
      if (erased.contains(claim.id())) {
        results.put(claim.id(), new Result(claim, null));
      } else if (withoutPost.contains(claim.id())) {
        var wait =
            new Outcome.TryAgain("its post seems to be deleted, which capture has yet to confirm");
        results.put(claim.id(), new Result(claim, wait));
      } else if (muted.isPresent()) {
        results.put(claim.id(), new Result(claim, new Outcome.Withheld(muted.get())));
      }
    }
    return results;
  }
}
