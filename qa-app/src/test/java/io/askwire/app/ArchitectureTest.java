package io.askwire.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.askwire.app";

  /** Each may use only those before it. The root, which starts the program, comes last. */
  private static final List<String> PACKAGES =
      Stream.of(
              ".settings",
              ".markdown",
              ".database",
              ".dump",
              ".search",
              ".http",
              ".paging",
              ".post",
              ".tag",
              ".vote",
              ".person",
              ".signin",
              ".limits",
              ".reader",
              ".answer",
              ".question",
              ".history",
              ".following",
              ".pages",
              "")
          .map(ROOT::concat)
          .toList();

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void everyPackageHasItsPlace() {
    classes().should().resideInAnyPackage(PACKAGES.toArray(String[]::new)).check(CLASSES);
  }

  @Test
  void packagesDependOneWay() {
    for (int place = 0; place < PACKAGES.size() - 1; place++) {
      String[] later = PACKAGES.stream().skip(place + 1L).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(PACKAGES.get(place))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(CLASSES);
    }
  }
}
