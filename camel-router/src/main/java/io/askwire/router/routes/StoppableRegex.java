package io.askwire.router.routes;

import io.askwire.router.support.TimeLimit;
import java.util.regex.Pattern;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.language.simple.SimpleLanguage;
import org.apache.camel.language.simple.SimplePredicateParser;
import org.apache.camel.language.simple.ast.BinaryExpression;
import org.apache.camel.language.simple.ast.LogicalExpression;
import org.apache.camel.language.simple.ast.SimpleNode;
import org.apache.camel.language.simple.types.BinaryOperatorType;
import org.apache.camel.language.simple.types.LogicalOperatorType;
import org.apache.camel.support.ExpressionToPredicateAdapter;
import org.apache.camel.support.builder.PredicateBuilder;

/**
 * The simple language, with a {@code regex} operator that ends when its time is up. On users' text
 * a pattern can backtrack for years, and Camel's own would keep a core busy until a restart.
 */
final class StoppableRegex extends SimpleLanguage {
  /** Camel looks in the registry under this name before it makes the language itself. */
  static final String NAME = "simple-language";

  private record WatchedText(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (Thread.currentThread().isInterrupted()) {
        TimeLimit.check();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  @Override
  public Predicate createPredicate(String source) {
    Predicate camels = super.createPredicate(source); // It also reports what is malformed.
    if (!source.contains("regex ")) {
      return camels;
    }
    return PredicateBuilder.and(
        new SimplePredicateParser(getCamelContext(), source, true, null)
            .parseTokens().stream().map(node -> predicate(node, source)).toList());
  }

  private Predicate predicate(SimpleNode node, String source) {
    if (node instanceof LogicalExpression both) {
      Predicate left = predicate(both.getLeft(), source);
      Predicate right = predicate(both.getRight(), source);
      return both.getOperator() == LogicalOperatorType.AND
          ? PredicateBuilder.and(left, right)
          : PredicateBuilder.or(left, right);
    }
    if (node instanceof BinaryExpression test && test.getOperator() == BinaryOperatorType.REGEX) {
      return matching(test, source);
    }
    if (node instanceof BinaryExpression test
        && test.getOperator() == BinaryOperatorType.NOT_REGEX) {
      return PredicateBuilder.not(matching(test, source));
    }
    return ExpressionToPredicateAdapter.toPredicate(expression(node, source));
  }

  private Predicate matching(BinaryExpression test, String source) {
    Expression text = expression(test.getLeft(), source);
    Expression pattern = expression(test.getRight(), source);
    return exchange -> {
      String value = text.evaluate(exchange, String.class);
      return value != null
          && Pattern.matches(pattern.evaluate(exchange, String.class), new WatchedText(value));
    };
  }

  private Expression expression(SimpleNode node, String source) {
    Expression expression = node.createExpression(getCamelContext(), source);
    expression.init(getCamelContext());
    return expression;
  }
}
