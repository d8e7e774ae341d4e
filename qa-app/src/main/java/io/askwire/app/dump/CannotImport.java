package io.askwire.app.dump;

/** A fault in the file or the settings. Its message is one line that names the cause. */
final class CannotImport extends RuntimeException {
  private static final long serialVersionUID = 1;

  CannotImport(String cause) {
    super(cause.replaceAll("[\\s\\p{Cntrl}]+", " "));
  }
}
