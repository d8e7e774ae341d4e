package io.askwire.router.routes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What editors and Camel's tools go by. */
class RouteSchemaTest {
  private static final Schema CAMEL_YAML =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_4)
          .getSchema(RouteSchemaTest.class.getResourceAsStream("/schema/camelYamlDsl.json"));

  @ParameterizedTest
  @MethodSource("routeFiles")
  void aShippedRouteFollowsCamelsSchemaAndNamesIt(Path file) throws IOException {
    assertThat(CAMEL_YAML.validate(new YAMLMapper().readTree(file.toFile()))).isEmpty();
    assertThat(Files.readString(file)).startsWith("# yaml-language-server: $schema=");
  }

  static List<Path> routeFiles() throws IOException {
    try (var shipped = Files.walk(Path.of("../src/main/resources/routes"));
        var examples = Files.walk(Path.of("../examples"))) {
      return Stream.concat(shipped, examples)
          .filter(path -> path.toString().endsWith(".yaml"))
          .toList();
    }
  }
}
