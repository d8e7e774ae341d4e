package io.askwire.router.rules;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The routes folder as it was at one moment, so that routes and templates are of one version.
 *
 * @param files each file's text by its path in the folder, in file-name order
 */
public record RouteFiles(SortedMap<String, String> files) {
  public static final String CAPTURE = "capture.yaml";

  /** Not what editors and Kubernetes keep beside the real files. */
  private static final Pattern WANTED =
      Pattern.compile("(?i)([^.#/][^/]*/)*[^.#/][^/]*\\.(ya?ml|txt|html|json|xml|md|mustache)");

  private static final Pattern ROUTES = Pattern.compile("(?i)[^/]+\\.ya?ml");

  public static RouteFiles read(Path folder) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(path).toString();
        if (WANTED.matcher(name).matches()) {
          files.put(name, Files.readString(path).replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
        }
      }
    }
    return new RouteFiles(files);
  }

  /** The routes inside the router's jar. */
  public static RouteFiles shipped() throws IOException {
    URI folder = URI.create(requireNonNull(RouteFiles.class.getResource("/routes")).toString());
    try (FileSystem jar = FileSystems.newFileSystem(folder, Map.of())) {
      return read(jar.getPath("/routes"));
    }
  }

  /** The files that hold rules and channels. */
  List<String> routeFiles() {
    return files.keySet().stream()
        .filter(name -> ROUTES.matcher(name).matches() && !name.equals(CAPTURE))
        .toList();
  }

  public String text(String name) {
    String text = files.get(name);
    if (text == null) {
      throw new IllegalArgumentException("the routes folder has no " + name);
    }
    return text;
  }
}
