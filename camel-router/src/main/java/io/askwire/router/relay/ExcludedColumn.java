package io.askwire.router.relay;

import com.google.common.base.CharMatcher;
import java.util.List;

/** One entry of {@code --exclude-columns}. A schema or table that is left unsaid means any. */
record ExcludedColumn(String given) {
  String glob() {
    return "*.".repeat(Math.max(2 - CharMatcher.is('.').countIn(given), 0)) + given;
  }

  String tableGlob() {
    return glob().substring(0, glob().lastIndexOf('.'));
  }

  static String regex(List<ExcludedColumn> columns) {
    return TablePatterns.regex(columns.stream().map(ExcludedColumn::glob).toList());
  }
}
