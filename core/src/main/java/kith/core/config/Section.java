package kith.core.config;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.InputException;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One YAML mapping, whose faults name the file, line and setting. Scalars stay text until asked
 * for, so a column may be called {@code no} or {@code 007}.
 */
final class Section {
  private final String file;
  private final String prefix;
  private final Node node;
  private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

  Section(String file, String name, Node node) {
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

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  boolean isSection(String key) {
    return value(key) instanceof MappingNode;
  }

  void allow(String... known) {
    allow(List.of(known));
  }

  void allow(List<String> known) {
    entries.forEach(
        (key, entry) -> {
          if (!known.contains(key)) {
            throw faultAt(
                entry.getKeyNode(),
                "unknown key '" + prefix + key + "'" + Suggestions.among(key, known));
          }
        });
  }

  Section section(String key) {
    return new Section(file, prefix + key, value(key));
  }

  String text(String key) {
    return scalar(value(key), prefix + key);
  }

  @Nullable String optionalText(String key) {
    return has(key) ? text(key) : null;
  }

  String text(String key, String fallback) {
    return has(key) ? text(key) : fallback;
  }

  ImmutableList<String> texts(String key) {
    if (!has(key)) {
      return ImmutableList.of();
    }
    if (!(value(key) instanceof SequenceNode list)) {
      throw fault(key, "must be a list, such as [a, b]");
    }
    return list.getValue().stream()
        .map(item -> scalar(item, prefix + key))
        .collect(toImmutableList());
  }

  /** The value, which must be one of {@code choices} in any letter case. */
  String choice(String key, Collection<String> choices) {
    String given = text(key);
    if (choices.contains(given)) {
      return given;
    }
    return choices.stream()
        .filter(given::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () -> fault(key, "cannot be '" + given + "'" + Suggestions.among(given, choices)));
  }

  boolean flag(String key) {
    return has(key)
        && List.of("true", "yes").contains(choice(key, List.of("true", "false", "yes", "no")));
  }

  double number(String key, double fallback, long least, long most) {
    if (!has(key)) {
      return fallback;
    }
    Double number = Doubles.tryParse(text(key));
    if (number == null || !(number >= least && number <= most)) {
      throw fault(
          key, "must be a number from " + least + " to " + most + ", not '" + text(key) + "'");
    }
    return number;
  }

  InputException fault(String key, String problem) {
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
