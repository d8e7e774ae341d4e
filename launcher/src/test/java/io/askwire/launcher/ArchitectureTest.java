package io.askwire.launcher;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption.DoNotIncludeTests;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void theInboxAndTheDatabaseKnowNeitherEachOtherNorWhoStartsThem() {
    var classes =
        new ClassFileImporter()
            .withImportOption(new DoNotIncludeTests())
            .importPackages("io.askwire.launcher");

    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("up")
        .definedBy("io.askwire.launcher")
        .layer("inbox")
        .definedBy("..inbox..")
        .layer("postgres")
        .definedBy("..postgres..")
        .whereLayer("inbox")
        .mayNotAccessAnyLayer()
        .whereLayer("postgres")
        .mayNotAccessAnyLayer()
        .check(classes);
  }
}
