package io.askwire.router.routes;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.base.Splitter;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Map;
import org.apache.camel.Expression;
import org.apache.camel.language.bean.BeanLanguage;
import org.apache.camel.support.builder.ExpressionBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Reads a path such as {@code ${body.question.title}} straight from the records. Camel's own way
 * introspects each record anew and then caches it, which took a third of the rules' time. Whatever
 * is not a plain path to a value is still left to Camel.
 */
final class RecordPaths extends BeanLanguage {
  /** Camel looks in the registry under this name before it makes the language itself. */
  static final String NAME = "bean-language";

  private static final Splitter STEPS = Splitter.on('.').omitEmptyStrings();
  private static final ClassValue<Map<String, Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents())
              .collect(toUnmodifiableMap(RecordComponent::getName, RecordComponent::getAccessor));
        }
      };

  /** The simple language calls this for each evaluation, with a result type, a body and a path. */
  @Override
  public Expression createExpression(@Nullable String expression, Object @Nullable [] options) {
    Object value =
        options != null && options.length == 3 && options[2] instanceof String path
            ? follow(options[1], path)
            : null;
    return value == null
        ? super.createExpression(expression, options)
        : ExpressionBuilder.constantExpression(value);
  }

  private static @Nullable Object follow(Object body, String path) {
    Object value = body;
    for (String name : STEPS.split(path)) {
      Method accessor = value instanceof Record ? ACCESSORS.get(value.getClass()).get(name) : null;
      if (accessor == null) {
        return null;
      }
      try {
        value = accessor.invoke(value);
      } catch (ReflectiveOperationException camelWillReportIt) {
        return null;
      }
    }
    return value;
  }
}
