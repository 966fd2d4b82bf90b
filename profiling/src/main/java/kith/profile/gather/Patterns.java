package kith.profile.gather;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.stage.Network;

/** Says what a community's members have in common, such as {@code town=pisa | age=30..40 (85%)}. */
final class Patterns {
  private static final int SHOWN = 8;

  private final List<Network.Trait> attributes;
  private final TextIndex values;
  private final int[] holders;

  /** {@code values} has each value behind its attribute's number. */
  Patterns(List<Network.Trait> attributes, TextIndex values) {
    this.attributes = attributes;
    this.values = values;
    this.holders = new int[values.size()];
  }

  /** The values that at least half of the members hold, and at least two, the most common first. */
  String describe(int[] held, int members) {
    IntArrayList common = new IntArrayList(0);
    int least = Math.max(2, (members + 1) / 2);
    for (int value : held) {
      if (++holders[value] == least) {
        common.add(value);
      }
    }
    Bytes a = new Bytes();
    Bytes b = new Bytes();
    common.unstableSort((first, second) ->
        holders[first] != holders[second]
            ? holders[second] - holders[first]
            : values.get(first, a).compare(values.get(second, b)));
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < Math.min(SHOWN, common.size()); i++) {
      Bytes value = values.get(common.getInt(i), a);
      text.append(i == 0 ? "" : " | ")
          .append(attributes.get(value.at(0)).name())
          .append('=')
          .append(value.view(value.array(), value.offset() + 1, value.length() - 1));
      if (holders[common.getInt(i)] < members) {
        text.append(" (").append(100L * holders[common.getInt(i)] / members).append("%)");
      }
    }
    for (int value : held) {
      holders[value] = 0;
    }
    return common.size() > SHOWN
        ? text + " | " + (common.size() - SHOWN) + " more"
        : text.toString();
  }
}
