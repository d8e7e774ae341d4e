package io.askwire.app.reader;

import io.askwire.app.person.People;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Post;
import io.askwire.app.vote.Votes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes a {@link Reading} with two queries at most, however many posts it covers. */
@Singleton
public class Readings {
  private final Viewer viewer;
  private final People people;
  private final Votes votes;

  Readings(Viewer viewer, People people, Votes votes) {
    this.viewer = viewer;
    this.people = people;
    this.votes = votes;
  }

  public Reading forPage(List<? extends Post> posts) {
    return new Reading(viewer, names(posts), ballot(posts));
  }

  /** Under {@code open} the API shows every address, and so looks up no names. */
  public Reading forApi(List<? extends Post> posts) {
    return new Reading(viewer, viewer.isOpen() ? Map.of() : names(posts), ballot(posts));
  }

  /** Costs no query, so nothing can fail between storing a post and saying so. */
  public Reading forOwnNewPost() {
    Map<String, String> names =
        viewer
            .person()
            .filter(me -> !viewer.isOpen())
            .map(me -> Map.of(me.email(), me.name()))
            .orElse(Map.of());
    return new Reading(viewer, names, Votes.Ballot.EMPTY);
  }

  private Map<String, String> names(List<? extends Post> posts) {
    return people.namesOf(
        posts.stream()
            .flatMap(
                post ->
                    Stream.of(
                        post.email, Objects.requireNonNullElse(post.lastEditor(), post.email)))
            .toList());
  }

  private Votes.Ballot ballot(List<? extends Post> posts) {
    return viewer.person().map(me -> votes.of(me.email(), posts)).orElse(Votes.Ballot.EMPTY);
  }
}
