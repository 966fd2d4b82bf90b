package kith.link.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import kith.table.Tables;
import org.jspecify.annotations.Nullable;

/**
 * One reason for customers to be connected. Each type is a class of its own, listed in {@link
 * LinkTypes}, which reads its settings and says how its keys are spelt and what they are worth.
 *
 * <p>The jobs know no types. They ask a link where its rows are ({@link #keys}, {@link #pairs} or
 * {@link #matching}), and whether distance matters to it ({@link #proximity}).
 */
public interface Link extends Serializable {
  String name();

  /** Multiplies whatever the link's own rule gives. */
  double probability();

  /** Where its keys are; null if it has none. */
  default @Nullable KeyColumn keys() {
    return null;
  }

  /** Where its pairs are listed; null if they are not. */
  default @Nullable PairColumns pairs() {
    return null;
  }

  /** How it matches records; null if it does not. */
  default @Nullable Matching matching() {
    return null;
  }

  /** A qualified path to more words for cleaning its keys; null if it has none. */
  default @Nullable String words() {
    return null;
  }

  /** Qualified paths of the files, other than tables, that its keys depend on. */
  default List<String> listFiles() {
    KeyColumn keys = keys();
    return Stream.of(keys == null ? null : keys.ignore(), words())
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether the config could give it a {@code clean}, and has not. */
  default boolean couldBeCleaned() {
    return false;
  }

  /** Null unless it joins only customers who live close to each other. */
  default @Nullable Proximity proximity() {
    return null;
  }

  /** How its keys are spelt. This may look into the tables. */
  default KeyForm form(Tables tables) throws IOException {
    return new KeyForm.Plain();
  }

  /** How likely a key is to be real, from 0 to 1, by its form alone. */
  default double worthOfForm(String key) {
    return 1;
  }

  /** The same, unless the table has a weight for the key, which then knows better. */
  default double worthOfKey(String key, double weight) {
    return keys() == null || keys().weight() != null ? weight : worthOfForm(key);
  }

  /**
   * What is left of a key's worth when so many customers hold it, among so many rows of the link.
   */
  default double discount(double worth, int holders, long rows) {
    return worth;
  }

  /**
   * Adds the settings with which a link on pseudonyms, whose forms say nothing, weighs as this
   * does.
   */
  void describeCopy(ObjectNode settings);
}
