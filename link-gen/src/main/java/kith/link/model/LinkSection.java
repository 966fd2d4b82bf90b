package kith.link.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.List;
import kith.core.config.Section;
import kith.table.config.Table;
import org.jspecify.annotations.Nullable;

/** One link of a config while its type reads it, with readers for the settings that types share. */
public record LinkSection(String name, double probability, Section settings, Context context) {
  public static final ImmutableList<String> OF_KEYS =
      ImmutableList.of("table", "customer", "key", "where", "via", "ignore", "case_sensitive");

  /** What a link needs to know of the rest of its config. */
  public interface Context {
    Table tableOf(Section section);

    String customerColumn(Section section);

    /** The path that a setting gives, if it is set. */
    @Nullable String besideConfig(Section section, String key);

    boolean hasLocation();
  }

  /** Refuses any setting but these and those of every link. */
  public void allow(Iterable<String> own) {
    settings.allow(ImmutableList.<String>builder().add("type", "probability").addAll(own).build());
  }

  /** A key in one column. */
  public KeyColumn keyColumn() {
    return keyColumn(ImmutableList.of(settings.text("key")), ImmutableSet.of());
  }

  /** A key in one column or several. */
  public KeyColumn keyColumns() {
    ImmutableList<String> parts = settings.oneOrMore("key");
    ImmutableSet<String> optional =
        ImmutableSet.copyOf(
            settings.has("optional")
                ? settings.oneOrMore("optional")
                : settings.texts("optional", ImmutableList.of()));
    if (!parts.containsAll(optional) || optional.containsAll(parts)) {
      throw settings.fault("optional", "must name some of the columns in 'key', and not all");
    }
    return keyColumn(parts, optional);
  }

  private KeyColumn keyColumn(ImmutableList<String> parts, ImmutableSet<String> optional) {
    Table table = context.tableOf(settings);
    return new KeyColumn(
        table,
        context.customerColumn(settings),
        RowFilter.read(settings, table),
        parts,
        optional,
        settings.optionalText("weight"),
        KeyColumn.Via.read(settings, context),
        context.besideConfig(settings, "ignore"),
        settings.flag("case_sensitive"),
        settings.flag("show_keys"));
  }

  /**
   * Reads the discount of a link on shared keys, which has these settings of its {@code own} too.
   */
  public HolderCurve curve(HolderCurve ofType, String... own) {
    allow(
        Iterables.concat(
            OF_KEYS,
            List.of(
                "weight", "rarity", "half_at", "steepness", "max_holders", "max_share", "floor"),
            List.of(own)));
    HolderCurve usual = settings.flag("rarity") ? HolderCurve.RARITY : ofType;
    double halfAt = settings.number("half_at", usual.halfAt(), 0, Integer.MAX_VALUE);
    if (halfAt > 0 && halfAt <= 2) {
      throw settings.fault("half_at", "must be above 2, or 0 for no discount");
    }
    return new HolderCurve(
        halfAt,
        settings.number("steepness", usual.steepness(), 0, 100),
        (int) settings.number("max_holders", usual.maxHolders(), 2, Integer.MAX_VALUE),
        settings.number("max_share", usual.maxShare(), 0, 1),
        settings.number("floor", usual.floor(), 0, 1));
  }

  /** The usual discount of an e-mail or phone. A table's own weights take its place. */
  public HolderCurve contactCurve() {
    return settings.has("weight") ? HolderCurve.FLAT : HolderCurve.CONTACT;
  }

  /** Reads the settings of a link between neighbours, which has those of its {@code own} too. */
  public Proximity proximity(Proximity usual, List<String> own) {
    allow(Iterables.concat(own, List.of("radius", "area_radius", "kin", "floor")));
    if (!context.hasLocation()) {
      throw settings.fault("type", "needs to know where customers live: set customers.location");
    }
    double radius = settings.number("radius", usual.radius(), 1, 5_000);
    double area =
        settings.number(
            "area_radius", Math.max(radius, usual.areaRadius()), (long) Math.ceil(radius), 20_000);
    double kin = settings.number("kin", usual.kin(), 0, 100);
    if (kin == 0) {
      throw settings.fault("kin", "must be above 0");
    }
    return new Proximity(radius, area, kin, settings.number("floor", usual.floor(), 0, 1));
  }
}
