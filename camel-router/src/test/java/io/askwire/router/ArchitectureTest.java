package io.askwire.router;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.askwire.router";

  /** In the order in which a row passes them. The routes write what the outbox defines. */
  private static final List<String> PIPELINE =
      List.of(
          "support",
          "capture",
          "aggregate",
          "following",
          "outbox",
          "routes",
          "rules",
          "delivery",
          "channel",
          "status",
          "console");

  private static final List<String> COMMANDS = List.of("resync", "check", "relay");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void aStageUsesOnlyEarlierOnesAndNoCommandUsesAnother() {
    var layers =
        layeredArchitecture().consideringOnlyDependenciesInLayers().layer("main").definedBy(ROOT);
    for (String name : Stream.concat(PIPELINE.stream(), COMMANDS.stream()).toList()) {
      List<String> earlier = PIPELINE.stream().takeWhile(stage -> !stage.equals(name)).toList();
      var layer = layers.layer(name).definedBy(in(name)).whereLayer(name);
      layers =
          earlier.isEmpty()
              ? layer.mayNotAccessAnyLayer()
              : layer.mayOnlyAccessLayers(earlier.toArray(String[]::new));
    }
    layers.ensureAllClassesAreContainedInArchitecture().check(CLASSES);
  }

  @Test
  void theRelayKnowsNothingOfQuestionsAndRules() {
    noClasses()
        .that()
        .resideInAPackage(in("relay"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            in("aggregate"), in("following"), in("routes"), in("rules"), in("channel"))
        .check(CLASSES);
  }

  @Test
  void noChannelUsesAnother() {
    slices().matching(ROOT + ".channel.(*)..").should().notDependOnEachOther().check(CLASSES);
  }

  @Test
  void packagesWithinALayerDependOneWay() {
    slices().matching("io.askwire.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  private static String in(String layer) {
    return ROOT + "." + layer + "..";
  }
}
