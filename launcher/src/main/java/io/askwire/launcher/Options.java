package io.askwire.launcher;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** The command line of {@code up}: where Askwire is installed, and where it keeps its data. */
record Options(Path home, Path data) {

  static Options parse(Path home, List<String> arguments) {
    var data = home.resolve("data");
    for (var rest = arguments.iterator(); rest.hasNext(); ) {
      var argument = rest.next();
      if (argument.equals("--data")) {
        data = folder(rest.hasNext() ? rest.next() : "");
      } else if (argument.startsWith("--data=")) {
        data = folder(argument.substring("--data=".length()));
      } else {
        throw new Refusal("up does not know '" + argument + "'; usage: askwire up [--data DIR]");
      }
    }
    return new Options(home, data);
  }

  private static Path folder(String name) {
    if (name.isBlank()) {
      throw new Refusal("--data needs a folder; usage: askwire up [--data DIR]");
    }
    try {
      return Path.of(name).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new Refusal("this locale cannot spell the folder after --data; set LC_ALL=C.UTF-8");
    }
  }
}
