package kith.core.config;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one link of a config, and fills in the defaults of its type. */
final class LinkReader {
  private static final ImmutableList<String> TYPES =
      ImmutableList.of(
          "exact", "pairs", "email", "phone", "domain", "address", "surname", "birth_date");
  private static final ImmutableList<String> OF_KEYS =
      ImmutableList.of("table", "customer", "key", "via", "ignore", "case_sensitive");
  private static final ImmutableList<String> OF_SHARED_KEYS =
      ImmutableList.of(
          "weight", "rarity", "half_at", "steepness", "max_holders", "max_share", "floor");
  private static final ImmutableList<String> OF_PROXIMITY =
      ImmutableList.of("radius", "area_radius", "kin", "floor");

  private static final HolderCurve RARITY = new HolderCurve(3, 1, Integer.MAX_VALUE, 1, 0);
  private static final HolderCurve CONTACT = new HolderCurve(4.5, 4, Integer.MAX_VALUE, 1, 0.01);
  private static final HolderCurve WORKPLACE =
      new HolderCurve(10, 1, Integer.MAX_VALUE, 0.01, 0.01);
  private static final Proximity ADDRESS = new Proximity(50, 150, 0.7, 0.05);
  private static final Proximity SURNAME = new Proximity(100, 1000, 0.3, 0.05);
  private static final Proximity BIRTH_DATE = new Proximity(100, 1000, 0.03, 0.05);

  private final ConfigReader config;
  private final String name;
  private final Section link;

  LinkReader(ConfigReader config, String name, Section link) {
    this.config = config;
    this.name = name;
    this.link = link;
  }

  Link read(@Nullable Double replacement) {
    double configured = link.number("probability", 1, 0, 1);
    double probability = replacement != null ? replacement : configured;
    String type = link.choice("type", TYPES, "exact");
    return switch (type) {
      case "pairs" -> {
        allow(List.of("table", "source", "target", "weight", "max_weight"));
        yield new Link.Pairs(
            name,
            probability,
            config.tableOf(link),
            link.text("source"),
            link.text("target"),
            link.optionalText("weight"),
            (long) link.number("max_weight", 1, 1, Long.MAX_VALUE));
      }
      case "email" ->
          sharedKey(
              probability, Link.KeyType.EMAIL, link.has("weight") ? HolderCurve.FLAT : CONTACT);
      case "phone" ->
          sharedKey(
              probability,
              Link.KeyType.PHONE,
              link.has("weight") ? HolderCurve.FLAT : CONTACT,
              "region");
      case "domain" -> sharedKey(probability, Link.KeyType.DOMAIN, WORKPLACE, "show_keys");
      case "address" -> nearby(probability, null, ADDRESS);
      case "surname" -> nearby(probability, Link.KeyType.SURNAME, SURNAME);
      case "birth_date" -> nearby(probability, Link.KeyType.BIRTH_DATE, BIRTH_DATE);
      default -> sharedKey(probability, Link.KeyType.EXACT, HolderCurve.FLAT, "show_keys");
    };
  }

  private Link sharedKey(double probability, Link.KeyType type, HolderCurve ofType, String... own) {
    allow(Iterables.concat(OF_KEYS, OF_SHARED_KEYS, List.of(own)));
    HolderCurve usual = link.flag("rarity") ? RARITY : ofType;
    double halfAt = link.number("half_at", usual.halfAt(), 0, Integer.MAX_VALUE);
    if (halfAt > 0 && halfAt <= 2) {
      throw link.fault("half_at", "must be above 2, or 0 for no discount");
    }
    return new Link.SharedKey(
        name,
        probability,
        keyColumn(type),
        new HolderCurve(
            halfAt,
            link.number("steepness", usual.steepness(), 0, 100),
            (int) link.number("max_holders", usual.maxHolders(), 2, Integer.MAX_VALUE),
            link.number("max_share", usual.maxShare(), 0, 1),
            link.number("floor", usual.floor(), 0, 1)));
  }

  private Link nearby(double probability, Link.@Nullable KeyType type, Proximity usual) {
    allow(Iterables.concat(type == null ? List.of() : OF_KEYS, OF_PROXIMITY));
    if (!config.hasLocation()) {
      throw link.fault("type", "needs to know where customers live: set customers.location");
    }
    double radius = link.number("radius", usual.radius(), 1, 5_000);
    double area =
        link.number(
            "area_radius", Math.max(radius, usual.areaRadius()), (long) Math.ceil(radius), 20_000);
    double kin = link.number("kin", usual.kin(), 0, 100);
    if (kin == 0) {
      throw link.fault("kin", "must be above 0");
    }
    return new Link.Nearby(
        name,
        probability,
        type == null ? null : keyColumn(type),
        new Proximity(radius, area, kin, link.number("floor", usual.floor(), 0, 1)));
  }

  private void allow(Iterable<String> own) {
    link.allow(ImmutableList.<String>builder().add("type", "probability").addAll(own).build());
  }

  private Link.KeyColumn keyColumn(Link.KeyType type) {
    Link.Via via = null;
    Section join = link.optionalSection("via");
    if (join != null) {
      join.allow("table", "column");
      via = new Link.Via(config.tableOf(join), join.text("column"));
    }
    String region = type == Link.KeyType.PHONE ? Ascii.toUpperCase(link.text("region")) : null;
    return new Link.KeyColumn(
        type,
        config.tableOf(link),
        config.customerColumn(link),
        link.text("key"),
        link.optionalText("weight"),
        via,
        config.besideConfig(link, "ignore"),
        region,
        link.flag("case_sensitive"),
        link.flag("show_keys"));
  }
}
