package io.askwire.router.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The routes folder as it was at one moment, so that routes and templates are of one version.
 *
 * @param files each file's text by its path in the folder, in file-name order
 */
public record RouteFiles(SortedMap<String, String> files) {
  public static final String CAPTURE = "capture.yaml";

  private static final int LARGEST_FILE = 1 << 20;
  private static final int DEEPEST_FOLDER = 4;

  /**
   * Leaves out what editors keep beside the real files: {@code .a.yaml.swp}, {@code a.yaml~},
   * {@code #a.yaml#}.
   */
  private static final Pattern WANTED =
      Pattern.compile("(?i)[^.#~].*\\.(ya?ml|txt|md|html|json|xml)");

  private static final Pattern ROUTES = Pattern.compile("(?i).+\\.ya?ml");

  public static RouteFiles read(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new RouteFault(folder, "there is no such folder");
    }
    SortedMap<String, String> files = new TreeMap<>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            boolean hidden = folder.relativize(directory).toString().matches("(.*/)?\\..*");
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!attributes.isDirectory()
                && WANTED.matcher(file.getFileName().toString()).matches()) {
              String name = folder.relativize(file).toString();
              files.put(name, decode(name, file, attributes.size()));
            }
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), DEEPEST_FOLDER, visitor);
    } catch (IOException e) {
      throw new RouteFault(folder, "cannot be read: " + e);
    }
    if (!files.containsKey(CAPTURE)) {
      throw new RouteFault(
          folder, "has no " + CAPTURE + "; start from a copy of the shipped routes");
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

  /** Whether the rules, channels and templates are the same in both. */
  public boolean hasSameRulesAs(RouteFiles other) {
    return Maps.filterKeys(files, name -> !name.equals(CAPTURE))
        .equals(Maps.filterKeys(other.files, name -> !name.equals(CAPTURE)));
  }

  /** The files that hold rules and channels. */
  List<String> routeFiles() {
    return files.keySet().stream()
        .filter(name -> ROUTES.matcher(name).matches() && !name.equals(CAPTURE))
        .toList();
  }

  List<String> templates() {
    return files.keySet().stream().filter(name -> !ROUTES.matcher(name).matches()).toList();
  }

  public String text(String name) {
    String text = files.get(Path.of(name).normalize().toString());
    if (text == null) {
      text =
          files.entrySet().stream()
              .filter(file -> file.getKey().equalsIgnoreCase(name))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(null);
    }
    if (text == null) {
      throw new IllegalArgumentException("the routes folder has no " + name);
    }
    return text;
  }

  private static String decode(String name, Path file, long size) throws IOException {
    if (size > LARGEST_FILE) {
      throw new RouteFault(name, 1, "is larger than 1 MiB");
    }
    byte[] bytes = Files.readAllBytes(file);
    String text = new String(bytes, UTF_8);
    if (!Utf8.isWellFormed(bytes)) {
      int line = (int) text.substring(0, text.indexOf('\uFFFD') + 1).lines().count();
      throw new RouteFault(name, line, "is not UTF-8; save it in that encoding");
    }
    return text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
  }
}
