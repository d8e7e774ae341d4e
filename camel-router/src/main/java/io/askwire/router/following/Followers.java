package io.askwire.router.following;

import io.askwire.router.aggregate.Change;
import java.util.List;

/** Finds the addresses in an audience. */
public interface Followers {
  List<String> of(Audience audience, Change change);
}
