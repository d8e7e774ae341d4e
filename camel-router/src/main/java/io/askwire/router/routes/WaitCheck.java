package io.askwire.router.routes;

import java.util.Set;
import org.apache.camel.model.ExecutorServiceAwareDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.SplitDefinition;

/**
 * Refuses, in any route, the steps that wait or finish later. It comes before the other checks, so
 * that none of them advises moving such a step to where it is refused again.
 */
final class WaitCheck {
  private static final Set<String> WAITING = Set.of("throttle", "delay");
  private static final Set<String> DETACHING =
      Set.of("wireTap", "aggregate", "resequence", "seda", "stub", "disruptor", "onCompletion");

  private WaitCheck() {}

  static void check(ParsedRoute route) {
    if (route.definition().getDelayer() != null) {
      throw route.fault(waits("delayer"));
    }
    for (Step step : route.allSteps()) {
      if (WAITING.contains(step.name())) {
        throw step.fault(waits(step.name()));
      }
      if (step.name().equals("threads") || isParallel(step.definition())) {
        throw step.fault(
            "a route stays on its thread, which has the time limit: leave out threads and parallelProcessing");
      }
      if (step.name().equals("sample")) {
        throw step.fault(
            "sample would drop messages in silence; to send fewer, filter in the rule");
      }
      if (DETACHING.contains(step.name()) || DETACHING.contains(step.scheme())) {
        throw step.fault(
            "a route must have done its work when it ends, and this step would finish later; the outbox is the queue already");
      }
    }
  }

  /** An executor implies it. */
  private static boolean isParallel(ProcessorDefinition<?> step) {
    String parallel = null;
    if (step instanceof SplitDefinition split) {
      parallel = split.getParallelProcessing();
    } else if (step instanceof MulticastDefinition multicast) {
      parallel = multicast.getParallelProcessing();
    } else if (step instanceof RecipientListDefinition<?> list) {
      parallel = list.getParallelProcessing();
    }
    return Boolean.parseBoolean(parallel)
        || (step instanceof ExecutorServiceAwareDefinition<?> pooled
            && pooled.getExecutorServiceRef() != null);
  }

  private static String waits(String step) {
    return step
        + " would make other messages wait; to send more slowly, give the channel a parameter such as rate: 30/minute";
  }
}
