package kith.cli.pipeline;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.core.InputException;
import kith.link.config.Attribute;
import kith.link.config.Config;
import kith.link.counts.LinkReport;
import kith.link.keys.KeySizes;
import kith.link.model.Link;
import kith.link.type.LinkTypes;
import org.apache.hadoop.conf.Configuration;

/** Refuses a config that would not have given the stored network that a command goes on from. */
final class NetworkSettings {
  /** Settings that decide only whether a run is refused, or that linking does not use. */
  private static final Pattern HARMLESS =
      Pattern.compile(".*\\.(?:allow_bad_rows|min_match)|rings|cleared");

  private final Map<String, String> stored;
  private final LinkReport report;
  private final RunFolder source;

  private NetworkSettings(Map<String, String> stored, LinkReport report, RunFolder source) {
    this.stored = stored;
    this.report = report;
    this.source = source;
  }

  /** What a network stores of its making. */
  static SortedMap<String, String> of(Configuration conf, Config config) {
    SortedMap<String, String> settings = new TreeMap<>(config.settings());
    settings.put(KeySizes.THRESHOLD, conf.getTrimmed(KeySizes.THRESHOLD, ""));
    return settings;
  }

  static void requireAgreement(
      Configuration conf, Config config, Results results, RunFolder source) {
    // A network of format 1 has only the names of its links to go by.
    NetworkSettings network =
        new NetworkSettings(
            Objects.requireNonNullElse(results.link().record().config(), Map.of()),
            results.linkReport(),
            source);
    network.requireSameLinks(config);
    SortedMap<String, String> wanted = of(conf, config);
    if (conf.get(KeySizes.THRESHOLD) == null) {
      wanted.remove(KeySizes.THRESHOLD);
    }
    wanted.forEach(network::requireSame);
  }

  private void requireSameLinks(Config config) {
    for (String link : report.links().keySet()) {
      require(
          config.settings().containsKey(typeOf(link)),
          "the config lacks the link '" + link + "' of the network in " + source);
    }
    // A network of only some of its config's links says nothing of the others.
    boolean hasAll =
        stored.keySet().stream().filter(name -> name.matches("links\\..*\\.type")).count()
            == report.links().size();
    for (Link link : hasAll ? config.links() : List.<Link>of()) {
      require(
          report.links().containsKey(link.name()),
          "the network in " + source + " lacks the config's link '" + link.name() + "'");
    }
    Set<String> attributes =
        config.attributes().stream().map(Attribute::name).collect(toImmutableSet());
    require(
        attributes.isEmpty()
            || report.attributes().isEmpty()
            || attributes.equals(report.attributes().keySet()),
        "the network in "
            + source
            + " has the attributes "
            + report.attributes().keySet()
            + ", and the config has "
            + attributes);
  }

  private void requireSame(String setting, String value) {
    String made = stored.get(setting);
    if (made != null
        && !made.equals(value)
        && matters(setting)
        && !isReplacedProbability(setting, value)) {
      require(
          false,
          setting
              + " is "
              + show(value)
              + " here, and was "
              + show(made)
              + " for the network in "
              + source);
    }
  }

  private boolean matters(String setting) {
    if (setting.startsWith("towns") || setting.startsWith("customers.location")) {
      return report.links().keySet().stream()
          .anyMatch(link -> LinkTypes.isNearby(stored.get(typeOf(link))));
    }
    return !HARMLESS.matcher(setting).matches()
        && isUsed(setting, "links.", report.links().keySet())
        && isUsed(setting, "tables.", report.tables().keySet());
  }

  private static boolean isUsed(String setting, String section, Set<String> used) {
    return !setting.startsWith(section)
        || used.stream().anyMatch(name -> setting.startsWith(section + name + "."));
  }

  /** Whether the config now says what --probability said then. */
  private boolean isReplacedProbability(String setting, String value) {
    return report.links().entrySet().stream()
        .anyMatch(link ->
            setting.equals("links." + link.getKey() + ".probability")
                && value.equals(Double.toString(link.getValue().probability())));
  }

  private static String typeOf(String link) {
    return "links." + link + ".type";
  }

  private static String show(String value) {
    return value.isEmpty() ? "not set" : "'" + value + "'";
  }

  private static void require(boolean holds, String otherwise) {
    InputException.require(
        holds,
        otherwise + "; use the config that it was linked with, or start again with `kith run`");
  }
}
