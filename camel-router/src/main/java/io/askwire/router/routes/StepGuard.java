package io.askwire.router.routes;

import io.askwire.router.support.TimeLimit;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Wraps each step, so that a route which has run out of time ends, and an {@link Error} fails the
 * exchange. Camel would only log the error, and leave the caller waiting.
 */
final class StepGuard implements InterceptStrategy {
  @Override
  public Processor wrapProcessorInInterceptors(
      CamelContext context, NamedNode definition, Processor step, @Nullable Processor next) {
    return new DelegateAsyncProcessor(step) {
      @Override
      public boolean process(Exchange exchange, AsyncCallback callback) {
        try {
          TimeLimit.check();
          return super.process(exchange, callback);
        } catch (Throwable e) {
          exchange.setException(e);
          callback.done(true);
          return true;
        }
      }
    };
  }
}
