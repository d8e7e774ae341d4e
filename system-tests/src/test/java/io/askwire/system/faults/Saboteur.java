package io.askwire.system.faults;

import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.SmtpServer;
import io.askwire.system.harness.SmtpServer.Step;
import io.askwire.system.harness.XServer;
import io.askwire.system.harness.XServer.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Strikes with a fault, and returns once it has been felt and is over. */
record Saboteur(Installation askwire, Dice dice) {
  /** A server across a network, so that a crash finds mail in flight. */
  static final Duration SMTP_DELAY = Duration.ofMillis(4);

  private static final String TRY_LATER = "451 4.3.0 Try again later";

  void strike(Fault fault) throws Exception {
    sleep(dice.millis(200, 1500));
    switch (fault.target()) {
      case SMTP -> strike(fault, askwire.sinks().smtp);
      case RABBITMQ -> strike(fault, askwire.sinks().rabbit);
      case X -> strike(fault, askwire.sinks().x);
      case ROUTER, APP, UP, POSTGRES -> askwire.suffer(fault);
    }
  }

  private void strike(Fault fault, SmtpServer smtp) throws Exception {
    switch (fault) {
      case SMTP_DOWN -> {
        long before = smtp.attempts(Step.MESSAGE).size();
        Trial.outlast("mail flows").until(() -> smtp.attempts(Step.MESSAGE).size() > before);
        smtp.down();
        sleep(dice.millis(300, 1500));
        smtp.up();
      }
      case SMTP_HANGING, SMTP_HANGING_FOR_17_S -> {
        smtp.hang();
        Trial.outlast("a sender hangs").until(() -> smtp.heldReplies() > 0);
        // The router waits 15 s for a reply.
        sleep(fault == Fault.SMTP_HANGING ? dice.millis(300, 1500) : Duration.ofSeconds(17));
      }
      case SMTP_ANSWERING_451 -> {
        Step step = dice.oneOf(List.of(Step.RECIPIENT, Step.MESSAGE));
        long before = refusals(smtp, step);
        smtp.refuse(step, TRY_LATER);
        Trial.outlast("mail is refused").until(() -> refusals(smtp, step) >= before + 20);
      }
      default -> {
        smtp.dropLineAfterData(Fault.LINES_DROPPED);
        Trial.outlast("the lines are dropped").until(() -> !smtp.hasLinesToDrop());
      }
    }
    smtp.behave();
    smtp.delayReplies(SMTP_DELAY);
  }

  private static long refusals(SmtpServer smtp, Step step) {
    return smtp.attempts(step).stream().filter(tried -> tried.reply().equals(TRY_LATER)).count();
  }

  private static void strike(Fault fault, RabbitMq rabbit) throws Exception {
    if (fault == Fault.RABBITMQ_RESTARTED) {
      rabbit.stop();
      rabbit.start();
      return;
    }
    try (var connection = rabbit.connect()) {
      connection.createChannel().exchangeDelete(RabbitMq.EVENTS);
      Trial.outlast("the exchange is declared again")
          .ignoreExceptions()
          .until(() -> connection.createChannel().exchangeDeclarePassive(RabbitMq.EVENTS) != null);
    }
  }

  private static void strike(Fault fault, XServer x) {
    if (fault == Fault.X_ANSWERING_429) {
      x.replyNext(Reply.rateLimited(Instant.now().plusSeconds(2)));
    } else {
      Reply error = Reply.error(500, "Something is broken");
      x.replyNext(error, error, error);
    }
    Trial.outlast("X has given its replies").until(() -> !x.hasRepliesToGive());
  }

  /** How long a fault lasts is its size, and no condition to wait for. */
  private static void sleep(Duration time) throws InterruptedException {
    Thread.sleep(time.toMillis());
  }
}
