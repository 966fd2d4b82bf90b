package kith.tools.draft;

import java.util.List;
import java.util.Optional;
import kith.link.config.MeasureSettings;
import kith.table.value.Money;

/**
 * Drafts a sum for each column of money, and the loss ratio where there are claims and premiums.
 */
final class MeasureDraft {
  private static final int MOST = 10;

  private MeasureDraft() {}

  static Entries of(Relations relations) {
    Entries entries = new Entries(MeasureSettings.TAKEN);
    String claims = null;
    String premium = null;
    for (SampledTable table : relations.tables) {
      Optional<Relations.Route> route = relations.routeOf(table);
      for (SampledTable.Field field :
          route.isPresent() ? table.fields : List.<SampledTable.Field>of()) {
        if (field.kind != ColumnKind.AMOUNT || entries.active() == MOST) {
          continue;
        }
        String name =
            table == relations.customers
                ? field.name.text()
                : table.name.text() + " " + field.name.text();
        String settings = relations.source(route.get(), "") + ", sum: " + field.name;
        if (field.values.stream().anyMatch(cell -> Money.plain(cell) == null)) {
          entries.offer(name, settings, "Off: some of its cells are no clear amount.");
          continue;
        }
        if (route.get().holder().determines(field)) {
          entries.offer(
              name,
              settings,
              "Off: it is repeated on each of a customer's rows, so its sum would be too high.");
          continue;
        }
        String given =
            entries.add(name, settings, "Money. A ring with unusually high amounts ranks higher.");
        if (field.name.is(Hint.PREMIUM)) {
          premium = premium == null && !field.name.words().contains("month") ? given : premium;
        } else if ((claims == null || field.name.words().contains("paid"))
            && (field.name.is(Hint.CLAIMS) || table.name.is(Hint.CLAIMS))) {
          claims = given;
        }
      }
    }
    if (claims != null && premium != null) {
      entries.add(
          "loss_ratio",
          "ratio: [" + claims + ", " + premium + "]",
          "What they claim for what they pay.");
    }
    return entries;
  }
}
