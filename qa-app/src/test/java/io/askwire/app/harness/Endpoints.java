package io.askwire.app.harness;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Every endpoint that qa-app's classes declare. */
public final class Endpoints {
  private Endpoints() {}

  /** Each is a regular expression for a method and a path. */
  public static List<String> asPatterns() {
    return new ClassFileImporter()
        .importPath("target/classes").stream()
            .filter(type -> type.isAnnotatedWith(Path.class))
            .map(JavaClass::reflect)
            .flatMap(resource -> Stream.of(resource.getDeclaredMethods()))
            .flatMap(method -> verbs(method).map(verb -> verb + " " + path(method)))
            .toList();
  }

  private static Stream<String> verbs(Method method) {
    return Stream.of(method.getAnnotations())
        .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
        .filter(Objects::nonNull)
        .map(HttpMethod::value);
  }

  private static String path(Method method) {
    Path own = method.getAnnotation(Path.class);
    String base = method.getDeclaringClass().getAnnotation(Path.class).value();
    return (own == null ? base : base + "/" + own.value())
        .replaceAll("/+", "/")
        .replaceAll("\\{[^}]+}", "[^/]+");
  }
}
