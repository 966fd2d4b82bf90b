package kith.cli.options;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kith.core.InputException;
import kith.link.config.Config;
import kith.link.config.ConfigReader;
import kith.link.config.Selection;
import kith.link.model.Link;
import kith.link.model.PairColumns;
import kith.tools.edgelist.EdgeList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The config, and the options that shape the network. */
public final class LinkOptions {
  /** The setting that says by how much counts were divided. */
  public static final String WEIGHT_SCALE = "weights_divided_by";

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "The YAML file that names the tables and links.")
  private @Nullable Path config;

  @Option(
      names = "--tables",
      paramLabel = "DIR",
      description = "Look for the config's tables in this folder. Default: beside the config.")
  private @Nullable Path tables;

  @Option(
      names = "--edges",
      paramLabel = "FILE",
      description = "In place of a config: a list of source, target and optional weight.")
  private @Nullable Path edges;

  @Option(
      names = "--header",
      arity = "1",
      paramLabel = "true|false",
      description = "Whether the edge list has a header. Default: as the file shows.")
  private @Nullable Boolean header;

  @Option(
      names = "--source",
      paramLabel = "COLUMN",
      description = "The edge list's first end, by name or position. Default: as its names show.")
  private @Nullable String source;

  @Option(names = "--target", paramLabel = "COLUMN", description = "Its other end.")
  private @Nullable String target;

  @Option(
      names = "--weight",
      paramLabel = "COLUMN",
      description = "Its weights or counts, or none. Default: as its names show.")
  private @Nullable String weight;

  @Option(
      names = "--links",
      split = ",",
      paramLabel = "NAME",
      description = "Use only these links. Default: all.")
  private List<String> links = new ArrayList<>();

  @Option(
      names = "--probability",
      paramLabel = "NAME=P",
      description = "Replace one link's probability. Repeatable.")
  private Map<String, Double> probabilities = new LinkedHashMap<>();

  @Option(
      names = "--from",
      paramLabel = "DAY",
      description = "Only customers first registered on or after this day, such as 2016-01-01.")
  private @Nullable LocalDate from;

  @Option(
      names = "--to",
      paramLabel = "DAY",
      description = "Only customers first registered on or before this day.")
  private @Nullable LocalDate to;

  public Path file() {
    InputException.require(
        (config == null) != (edges == null), "give a CONFIG file, or else --edges FILE");
    return config != null ? config : requireNonNull(edges);
  }

  public Config read(Configuration conf) throws IOException {
    InputException.require(
        edges != null || (source == null && target == null && weight == null),
        "--source, --target and --weight name columns of --edges");
    return edges != null
        ? EdgeList.config(
            conf, file(), new EdgeList.Choices(header, source, target, weight), selection())
        : ConfigReader.read(conf, file(), tables, selection());
  }

  /**
   * A table's faults name the setting that mends them, and an edge list has no config to put it in.
   */
  public InputException withAdvice(InputException fault) {
    return edges != null && String.valueOf(fault.getMessage()).contains("tables.edges.")
        ? new InputException(
            fault.getMessage()
                + ". For that, give a config with a link of type pairs in place of --edges")
        : fault;
  }

  private Selection selection() {
    probabilities.forEach((link, p) -> {
      if (!(p >= 0 && p <= 1)) {
        throw new InputException("--probability " + link + " must be from 0 to 1, not " + p);
      }
    });
    return new Selection(
        ImmutableSortedSet.copyOf(Lists.transform(links, String::strip)),
        ImmutableSortedMap.copyOf(probabilities),
        from,
        to);
  }

  /** What a run records of them, under the options' names. */
  public static Map<String, Object> settings(Config config) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("links", config.links().stream().map(Link::name).toList());
    Map<String, Double> used = new LinkedHashMap<>();
    config.links().forEach(link -> used.put(link.name(), link.probability()));
    settings.put("probability", used);
    settings.put("from", Objects.toString(config.selection().from(), null));
    settings.put("to", Objects.toString(config.selection().to(), null));
    PairColumns pairs = config.links().size() == 1 ? config.links().get(0).pairs() : null;
    if (pairs != null && pairs.maxWeight() > 1) {
      settings.put(WEIGHT_SCALE, pairs.maxWeight());
    }
    return settings;
  }
}
