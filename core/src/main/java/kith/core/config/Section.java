package kith.core.config;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Doubles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One YAML mapping, whose faults name the file, line and setting. Scalars stay text until asked
 * for, so a column may be called {@code no} or {@code 007}. Every value that is asked for is noted,
 * defaults included, so that a run can store the settings that it was made with.
 */
public final class Section {
  private final String file;
  private final String prefix;
  private final Node node;
  private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

  private final SortedMap<String, String> settings;

  Section(String file, Node root) {
    this(file, "", root, new TreeMap<>());
  }

  private Section(String file, String name, Node node, SortedMap<String, String> settings) {
    this.settings = settings;
    this.file = file;
    this.prefix = name.isEmpty() ? "" : name + ".";
    this.node = node;
    if (!(node instanceof MappingNode mapping)) {
      throw faultAt(
          node, (name.isEmpty() ? "the config" : name) + " must hold 'key: value' settings");
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = scalar(entry.getKeyNode(), "a key");
      if (entries.put(key, entry) != null) {
        throw faultAt(entry.getKeyNode(), prefix + key + " is set twice");
      }
    }
  }

  public Set<String> keys() {
    return entries.keySet();
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Every value read so far anywhere in the file, by its full name. An unset one is empty. */
  public ImmutableSortedMap<String, String> settings() {
    return ImmutableSortedMap.copyOfSorted(settings);
  }

  @CanIgnoreReturnValue
  private <T extends @Nullable Object> T note(String key, T value) {
    settings.put(prefix + key, Objects.toString(value, ""));
    return value;
  }

  public void allow(String... known) {
    allow(List.of(known));
  }

  public void allow(List<String> known) {
    entries.forEach((key, entry) -> {
      if (!known.contains(key)) {
        throw faultAt(
            entry.getKeyNode(),
            "unknown key '" + prefix + key + "'" + Suggestions.among(key, known));
      }
    });
  }

  public Section section(String key) {
    return new Section(file, prefix + key, value(key), settings);
  }

  public @Nullable Section optionalSection(String key) {
    note(key, has(key) ? "set" : "");
    return has(key) ? section(key) : null;
  }

  /** A section whose keys the user chooses. They are noted too, so that a change of them shows. */
  public @Nullable Section optionalMapping(String key) {
    Section section = has(key) ? section(key) : null;
    note(key, section == null ? "" : new TreeSet<>(section.keys()));
    return section;
  }

  public boolean isMapping(String key) {
    return value(key) instanceof MappingNode;
  }

  /** A single value, or a list that is not empty. */
  public ImmutableList<String> oneOrMore(String key) {
    ImmutableList<String> all =
        value(key) instanceof SequenceNode
            ? texts(key, ImmutableList.of())
            : ImmutableList.of(text(key));
    if (all.isEmpty()) {
      throw fault(key, "must not be an empty list");
    }
    return all;
  }

  /** A section that may also be written as the bare value of its {@code main} key. */
  public Section sectionOrShorthand(String key, String main) {
    if (value(key) instanceof MappingNode) {
      return section(key);
    }
    scalar(value(key), prefix + key);
    NodeTuple entry = new NodeTuple(new ScalarNode(Tag.STR, main, ScalarStyle.PLAIN), value(key));
    return new Section(
        file, prefix + key, new MappingNode(Tag.MAP, List.of(entry), FlowStyle.FLOW), settings);
  }

  public String text(String key) {
    return note(key, scalar(value(key), prefix + key));
  }

  public @Nullable String optionalText(String key) {
    note(key, "");
    return has(key) ? text(key) : null;
  }

  public String text(String key, String fallback) {
    return has(key) ? text(key) : note(key, fallback);
  }

  /** A qualified path. Only its last name is noted, since folders move from day to day. */
  public String path(String key, Path base) {
    try {
      Path path = new Path(base, Locations.parse(text(key)));
      note(key, path.getName());
      return path.toString();
    } catch (IllegalArgumentException e) {
      throw fault(key, "is not a path: " + e.getMessage());
    }
  }

  public ImmutableList<String> texts(String key, ImmutableList<String> fallback) {
    if (!has(key)) {
      return note(key, fallback);
    }
    if (!(value(key) instanceof SequenceNode list)) {
      throw fault(key, "must be a list, such as [a, b]");
    }
    return note(
        key,
        list.getValue().stream()
            .map(item ->
                item instanceof ScalarNode scalar ? scalar.getValue() : scalar(item, prefix + key))
            .collect(toImmutableList()));
  }

  /** The value, which must be one of {@code choices} in any letter case. */
  public String choice(String key, Collection<String> choices) {
    String given = text(key);
    if (choices.contains(given)) {
      return given;
    }
    return note(
        key,
        choices.stream()
            .filter(given::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () -> fault(key, "cannot be '" + given + "'" + Suggestions.among(given, choices))));
  }

  public String choice(String key, Collection<String> choices, String fallback) {
    return has(key) ? choice(key, choices) : note(key, fallback);
  }

  public boolean flag(String key) {
    return note(
        key,
        List.of("true", "yes").contains(choice(key, List.of("true", "false", "yes", "no"), "no")));
  }

  public double number(String key, double fallback, long least, long most) {
    if (!has(key)) {
      return note(key, fallback);
    }
    Double number = Doubles.tryParse(text(key));
    if (number == null || !(number >= least && number <= most)) {
      throw fault(
          key, "must be a number from " + least + " to " + most + ", not '" + text(key) + "'");
    }
    return note(key, number);
  }

  public InputException fault(String key, String problem) {
    NodeTuple entry = entries.get(key);
    return faultAt(entry == null ? node : entry.getKeyNode(), prefix + key + " " + problem);
  }

  private Node value(String key) {
    NodeTuple entry = entries.get(key);
    if (entry == null) {
      throw fault(key, "is missing");
    }
    return entry.getValueNode();
  }

  @CanIgnoreReturnValue
  private String scalar(Node value, String name) {
    if (value instanceof ScalarNode scalar && !scalar.getValue().isEmpty()) {
      return scalar.getValue();
    }
    throw faultAt(value, name + " must be a single value");
  }

  private InputException faultAt(Node place, String problem) {
    String line = place.getStartMark().map(mark -> ", line " + (mark.getLine() + 1)).orElse("");
    return new InputException(file + line + ": " + problem);
  }
}
