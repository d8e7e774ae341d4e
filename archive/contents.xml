<?xml version="1.0" encoding="UTF-8"?>
<!-- Each file keeps its path in the checkout, so the script and the manual's commands work in both. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>release</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <!-- Named one by one, so that the build fails if one is missing. -->
  <files>
    <file>
      <source>../askwire</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../qa-app/target/quarkus-app/quarkus-run.jar</source>
      <outputDirectory>qa-app/target/quarkus-app</outputDirectory>
    </file>
    <file>
      <source>../camel-router/target/camel-router.jar</source>
      <outputDirectory>camel-router/target</outputDirectory>
    </file>
    <file>
      <source>../launcher/target/launcher.jar</source>
      <outputDirectory>launcher/target</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>src/main/resources/**</include>
        <include>src/test/resources/messages/**</include>
        <include>qa-app/target/quarkus-app/*/**/*.*</include>
        <include>camel-router/target/lib/**</include>
        <include>launcher/target/lib/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
