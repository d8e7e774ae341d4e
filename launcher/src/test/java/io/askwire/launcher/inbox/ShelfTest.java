package io.askwire.launcher.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ShelfTest {
  record Parcel(String id, long bytes) implements Shelf.Item {}

  @Property(seed = "1", tries = 200)
  void keepsAsManyOfTheNewestAsFit(@ForAll List<@IntRange(min = 1, max = 120) Integer> sizes) {
    var shelf = new Shelf<Parcel>(100);
    var newestFirst = new ArrayList<Parcel>();
    for (int size : sizes) {
      newestFirst.add(0, new Parcel("#" + newestFirst.size(), size));
      shelf.add(newestFirst.get(0));
    }

    var kept = shelf.page(0, Integer.MAX_VALUE).items();
    long used = kept.stream().mapToLong(Parcel::bytes).sum();
    assertThat(kept).isEqualTo(newestFirst.subList(0, kept.size()));
    assertThat(used).isLessThanOrEqualTo(100);
    if (kept.size() < sizes.size()) {
      assertThat(used + newestFirst.get(kept.size()).bytes()).isGreaterThan(100);
    }
  }
}
