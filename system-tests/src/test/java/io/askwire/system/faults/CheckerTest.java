package io.askwire.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.faults.Finding.Flaw;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The checker passes what the guarantees allow, and nothing else. */
class CheckerTest {
  private static final Message ASKED = Message.of(Channel.RABBITMQ, 1, "asked");
  private static final Message ANSWERED = Message.of(Channel.RABBITMQ, 1, "answered");
  private static final Message OTHER = Message.of(Channel.RABBITMQ, 2, "asked");
  private static final Arrival FIRST = new Arrival("a", ASKED);
  private static final Arrival SECOND = new Arrival("b", ANSWERED);
  private static final Arrival THIRD = new Arrival("c", OTHER);

  private final Checker checker = new Checker();

  @Test
  void passesALateRepeatWithinTheBoundAndQuestionsThatOvertakeEachOther() {
    assertThat(findings(1, THIRD, FIRST, SECOND, FIRST)).isEmpty();
  }

  @Test
  void flagsAMissingMessage() {
    assertThat(findings(0, FIRST, THIRD)).containsExactly(new Finding(Flaw.MISSING, ANSWERED));
  }

  @Test
  void excusesOnlyWhatMayBeWithheld() {
    var due = new Model.Due(List.of(ASKED, ANSWERED, OTHER), Set.of(ASKED, ANSWERED));

    Tally tally = checker.judge(Channel.RABBITMQ, due, List.of(FIRST), 0);

    assertThat(tally.withheld()).isOne();
    assertThat(tally.findings()).containsExactly(new Finding(Flaw.MISSING, OTHER));
  }

  @Test
  void flagsAnInventedMessage() {
    Message rolledBack = Message.of(Channel.RABBITMQ, 3, "asked");

    assertThat(findings(64, FIRST, SECOND, THIRD, new Arrival("d", rolledBack)))
        .containsExactly(new Finding(Flaw.INVENTED, rolledBack));
  }

  @Test
  void flagsARepeatUnderANewId() {
    assertThat(findings(64, FIRST, SECOND, THIRD, new Arrival("d", ASKED)))
        .containsExactly(new Finding(Flaw.REPEATED_UNDER_A_NEW_ID, ASKED));
  }

  @Test
  void flagsARepeatBeyondTheBound() {
    assertThat(findings(1, FIRST, FIRST, SECOND, THIRD, THIRD))
        .containsExactly(new Finding(Flaw.REPEATED_BEYOND_THE_BOUND, OTHER));
  }

  @Test
  void flagsAQuestionsMessagesOutOfOrder() {
    assertThat(findings(0, SECOND, FIRST, THIRD))
        .containsExactly(new Finding(Flaw.OUT_OF_ORDER, ASKED));
  }

  @Test
  void aMessageUnderAnIdOfAnEarlierRoundIsLostToItsReceiver() {
    Message old = Message.of(Channel.RABBITMQ, 3, "asked");
    checker.judge(
        Channel.RABBITMQ, new Model.Due(List.of(old), Set.of()), List.of(new Arrival("c", old)), 0);

    assertThat(findings(64, FIRST, SECOND, THIRD))
        .containsExactly(new Finding(Flaw.INVENTED, OTHER), new Finding(Flaw.MISSING, OTHER));
  }

  private List<Finding> findings(int bound, Arrival... arrivals) {
    return checker
        .judge(
            Channel.RABBITMQ,
            new Model.Due(List.of(ASKED, ANSWERED, OTHER), Set.of()),
            List.of(arrivals),
            bound)
        .findings();
  }
}
