package kith.link.config;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
import java.time.LocalDate;
import kith.core.InputException;
import org.jspecify.annotations.Nullable;

/** The part of the config that one run uses: which links, how strong, and which customers. */
public record Selection(
    ImmutableSet<String> links,
    ImmutableMap<String, Double> probabilities,
    @Nullable LocalDate from,
    @Nullable LocalDate to)
    implements Serializable {
  public static final Selection ALL =
      new Selection(ImmutableSet.of(), ImmutableMap.of(), null, null);

  public Selection {
    if (from != null && to != null && from.isAfter(to)) {
      throw new InputException("--from " + from + " is after --to " + to);
    }
  }

  public boolean hasPeriod() {
    return from != null || to != null;
  }

  public boolean includes(long epochDay) {
    return (from == null || epochDay >= from.toEpochDay())
        && (to == null || epochDay <= to.toEpochDay());
  }

  boolean uses(String link) {
    return links.isEmpty() || links.contains(link);
  }
}
