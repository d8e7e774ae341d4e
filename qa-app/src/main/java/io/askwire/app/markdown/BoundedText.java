package io.askwire.app.markdown;

/** Stops output that outgrows its source, as when thousands of references name one long link. */
final class BoundedText implements Appendable {
  private static final int ALLOWANCE = 20_000;
  private static final int MAX_GROWTH = 12;

  private final StringBuilder text = new StringBuilder();
  private final long limit;

  private BoundedText(long limit) {
    this.limit = limit;
  }

  static BoundedText forSourceOf(long length) {
    return new BoundedText(ALLOWANCE + MAX_GROWTH * length);
  }

  @Override
  public Appendable append(CharSequence more) {
    if (text.append(more).length() > limit) {
      throw new IllegalArgumentException("The output is longer than " + limit + " characters.");
    }
    return this;
  }

  @Override
  public Appendable append(CharSequence more, int start, int end) {
    return append(more.subSequence(start, end));
  }

  @Override
  public Appendable append(char more) {
    return append(String.valueOf(more));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
