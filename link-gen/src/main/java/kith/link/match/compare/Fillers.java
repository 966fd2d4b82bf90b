package kith.link.match.compare;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The values that stand in for missing ones in this table, such as a birth date of 1900-01-01 or an
 * office's phone. They show by being far more common than their field's other values. Left in, they
 * would draw strangers together, and push a person's record away from those with the true value.
 */
public final class Fillers implements Serializable {
  public static final Fillers NONE = new Fillers(List.of(), List.of());

  private static final long serialVersionUID = 1;

  /** A filler has at least this part of the records, and so many times those of a rare value. */
  private static final double LEAST_SHARE = 0.005;

  private static final int TIMES_RARE = 20;

  private static final int MOST_FILLER_YEARS = 5;
  private static final int TIMES_USUAL_YEAR = 3;

  /** Names and categories have true values that are as common. */
  private static final ImmutableSet<FieldKind> WITHOUT_COMMON_VALUES =
      Sets.immutableEnumSet(
          FieldKind.DATE, FieldKind.ADDRESS, FieldKind.PHONE, FieldKind.EMAIL, FieldKind.CODE);

  /** For each field, its fillers by their hashes. */
  private final List<Long2ObjectOpenHashMap<String>> byField = new ArrayList<>();

  public Fillers(List<FieldKind> kinds, List<CleanRecord> sample) {
    for (FieldKind kind : kinds) {
      int field = byField.size();
      List<Value> values =
          WITHOUT_COMMON_VALUES.contains(kind)
              ? Lists.transform(sample, record -> record.value(field))
              : List.of();
      Long2ObjectOpenHashMap<String> fillers = find(values);
      if (kind == FieldKind.DATE && !fillers.isEmpty()) {
        spareYears(values, fillers);
      }
      byField.add(fillers);
    }
  }

  private static Long2ObjectOpenHashMap<String> find(List<Value> values) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap(values.size());
    for (Value value : values) {
      if (!value.isMissing()) {
        counts.addTo(value.hash(), 1);
      }
    }
    int[] rising = counts.values().toIntArray();
    Arrays.sort(rising);
    int present = Arrays.stream(rising).sum();
    // A quarter of the records have a value that is no more common than a rare one.
    int rare = 0;
    for (int i = 0, seen = 0; 4L * seen < present; i++) {
      rare = rising[i];
      seen += rare;
    }
    double least = Math.max(LEAST_SHARE * present, (double) TIMES_RARE * rare);
    Long2ObjectOpenHashMap<String> fillers = new Long2ObjectOpenHashMap<>();
    for (int i = 0; present > 0 && rising[rising.length - 1] >= least && i < values.size(); i++) {
      Value value = values.get(i);
      if (counts.get(value.hash()) >= least) {
        fillers.put(value.hash(), value.toString());
      }
    }
    return fillers;
  }

  /**
   * Where 1 January stands for any day of a known year, only one that dwarfs the others says
   * nothing.
   */
  private static void spareYears(List<Value> dates, Long2ObjectOpenHashMap<String> fillers) {
    Multiset<String> years =
        dates.stream()
            .filter(Levels::isFirstOfJanuary)
            .map(Value::toString)
            .collect(ImmutableMultiset.toImmutableMultiset());
    int usual =
        years.entrySet().stream()
            .map(Multiset.Entry::getCount)
            .sorted(Comparator.reverseOrder())
            .skip(MOST_FILLER_YEARS)
            .findFirst()
            .orElse(0);
    fillers
        .values()
        .removeIf(date -> years.contains(date) && years.count(date) < TIMES_USUAL_YEAR * usual);
  }

  /** The value, or a missing one in place of a filler. */
  public Value unlessFiller(int field, Value value) {
    return field < byField.size()
            && !byField.get(field).isEmpty()
            && byField.get(field).containsKey(value.hash())
        ? Value.of("")
        : value;
  }

  /** A field's fillers, in order. */
  public List<String> of(int field) {
    return ImmutableList.sortedCopyOf(byField.get(field).values());
  }
}
