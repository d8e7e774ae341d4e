package io.askwire.router.delivery;

import static io.askwire.router.delivery.Claims.claim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.askwire.router.outbox.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LanesTest {
  private final Deque<Runnable> senders = new ArrayDeque<>();
  private final List<Long> sent = new ArrayList<>();

  @Property(seed = "1", tries = 200)
  void aRetryHoldsBackItsOwnQuestionAndNoOther(
      @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 4) Integer> questions,
      @ForAll @IntRange(max = 29) int failing)
      throws InterruptedException {
    sent.clear();
    Lanes lanes = lanes(Map.of((long) failing, new Outcome.TryAgain("451")));
    IntStream.range(0, questions.size()).forEach(id -> lanes.add(claim(id, questions.get(id))));
    runSenders();

    List<Long> heldBack =
        LongStream.range(failing + 1, questions.size())
            .filter(id -> questions.get((int) id).equals(questions.get(failing)))
            .boxed()
            .toList();
    assertThat(untried(lanes)).isEqualTo(heldBack);
    assertThat(sent).hasSize(questions.size() - heldBack.size());
    assertThat(
            sent.stream()
                .collect(Collectors.groupingBy(id -> questions.get(id.intValue())))
                .values())
        .allSatisfy(ids -> assertThat(ids).isSorted());
  }

  @Test
  void aMessageClaimedBeforeTheRetryIsSettledWaitsToo() throws InterruptedException {
    Lanes lanes = lanes(Map.of(1L, new Outcome.TryAgain("451")));
    lanes.add(claim(1, 7));
    runSenders();
    lanes.add(claim(2, 7));
    runSenders();

    assertThat(untried(lanes)).containsExactly(2L);
  }

  @Test
  void parkingReleasesTheQuestion() {
    Lanes lanes = lanes(Map.of(1L, new Outcome.Refused("550")));
    lanes.add(claim(1, 7));
    lanes.add(claim(2, 7));
    runSenders();

    assertThat(sent).containsExactly(1L, 2L);
  }

  @Test
  void aChannelThatIsDownIsNotTriedWithEveryMessage() throws InterruptedException {
    Lanes lanes = lanes(Map.of(1L, new Outcome.ChannelDown("refused")));
    LongStream.rangeClosed(1, 3).forEach(id -> lanes.add(claim(id, id)));
    runSenders();

    assertThat(untried(lanes)).containsExactlyInAnyOrder(2L, 3L);
  }

  @Test
  void anEditTakesOverWhileASendIsUnderWayAndKeepsItsQuestionsOrder() {
    var lanes = new Lanes(senders::add);
    var oldIsIdle = new ArrayList<CompletableFuture<?>>();
    Sender editedMeanwhile =
        (claim, onOverrun) -> {
          oldIsIdle.add(lanes.close());
          lanes.open(true, new SenderPool(recording(Map.of()), 1));
          assertThat(untried(lanes)).containsExactly(2L, 3L);
          lanes.add(claim(2, 7));
          lanes.add(claim(3, 8));
          runSenders();
          assertThat(oldIsIdle.get(0)).isNotDone();
          return recording(Map.of()).send(claim, onOverrun);
        };
    lanes.open(true, new SenderPool(editedMeanwhile, 1));
    lanes.add(claim(1, 7));
    lanes.add(claim(2, 7));
    lanes.add(claim(3, 8));

    runSenders();

    assertThat(sent).containsExactly(3L, 1L, 2L);
    assertThat(oldIsIdle.get(0)).isDone();
  }

  @Test
  void aSendThatOverrunsGivesUpItsPlace() {
    var lanes = new Lanes(senders::add);
    Sender hangingOnTheFirst =
        (claim, onOverrun) -> {
          if (claim.id() > 1) {
            return recording(Map.of()).send(claim, onOverrun);
          }
          onOverrun.accept(new Outcome.TryAgain("too slow"));
          runSenders();
          assertThat(sent).containsExactly(2L);
          return Optional.empty();
        };
    lanes.open(true, new SenderPool(hangingOnTheFirst, 1));
    lanes.add(claim(1, 7));
    lanes.add(claim(2, 8));

    runSenders();

    assertThat(lanes.close()).isDone();
  }

  @Test
  void aMessageThatWaitsLongForASenderIsHandedBackToBeLookedAtAgain() {
    Lanes lanes = lanes(Map.of());
    lanes.add(claim(1, 7));

    lanes.haltIfSlow();
    assertThat(untried(lanes)).isEmpty();
    lanes.haltIfSlow();
    assertThat(untried(lanes)).containsExactly(1L);
  }

  private Lanes lanes(Map<Long, Outcome> failures) {
    var lanes = new Lanes(senders::add);
    lanes.open(true, new SenderPool(recording(failures), 8));
    return lanes;
  }

  private Sender recording(Map<Long, Outcome> failures) {
    return (claim, onOverrun) -> {
      sent.add(claim.id());
      return Optional.of(failures.getOrDefault(claim.id(), new Outcome.Delivered("250")));
    };
  }

  private void runSenders() {
    while (!senders.isEmpty()) {
      senders.remove().run();
    }
  }

  private static List<Long> untried(Lanes lanes) {
    return assertDoesNotThrow(() -> lanes.drain(Duration.ZERO)).stream()
        .filter(result -> result.outcome() == null)
        .map(result -> result.claim().id())
        .sorted()
        .toList();
  }
}
