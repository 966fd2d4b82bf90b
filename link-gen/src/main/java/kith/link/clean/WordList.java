package kith.link.clean;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kith.core.InputException;
import kith.core.Masking;
import kith.table.value.Letters;
import org.jspecify.annotations.Nullable;

/** Spellings that mean the same, from lines such as {@code st = street, str}. */
final class WordList implements Serializable {
  /**
   * These stand left of the sign for words that are dropped, that mark a flat, or a house number.
   */
  static final String DROP = "(drop)";

  static final String FLAT = "(flat)";
  static final String NUMBER = "(number)";

  private static final long serialVersionUID = 1;
  private static final ImmutableSet<String> ROLES = ImmutableSet.of(DROP, FLAT, NUMBER);

  /** By first word, the longest first and among equals the latest. */
  private final HashMap<String, List<Spelling>> spellings = new HashMap<>();

  private final HashSet<List<String>> standards = new HashSet<>();

  private record Spelling(List<String> words, List<String> standard) implements Serializable {
    /** Whether it has this meaning only where its {@link Context} allows. */
    boolean isMarker() {
      return standard.get(0).equals(FLAT) || standard.get(0).equals(NUMBER);
    }
  }

  static WordList builtIn(String name) {
    WordList list = new WordList();
    try {
      list.add(Resources.readLines(Resources.getResource(WordList.class, name), UTF_8), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return list;
  }

  /** A spelling that is listed again takes its new meaning. */
  void add(List<String> lines, String file) {
    for (String line : lines) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      List<String> sides = Splitter.on('=').trimResults().splitToList(Letters.plain(line));
      List<String> standard =
          ROLES.contains(sides.get(0)) ? List.of(sides.get(0)) : Letters.words(sides.get(0));
      if (sides.size() != 2
          || standard.isEmpty()
          || sides.get(1).isEmpty()
          || (sides.get(0).startsWith("(") && !ROLES.contains(sides.get(0)))) {
        throw new InputException(
            file
                + ": the line "
                + Masking.quote(line)
                + " must be like 'st = street, str', or start with (drop), (flat) or (number)");
      }
      standards.add(standard);
      // The standard now stands for itself, though it may have been another's spelling.
      spellings
          .getOrDefault(standard.get(0), new ArrayList<>())
          .removeIf(known -> known.words.equals(standard) && !known.isMarker());
      for (String spelling : Splitter.on(',').split(sides.get(1))) {
        List<String> words = Letters.words(spelling);
        if (!words.isEmpty()) {
          List<Spelling> alike =
              spellings.computeIfAbsent(words.get(0), unused -> new ArrayList<>());
          Spelling added = new Spelling(words, standard);
          if (!added.isMarker() && standards.contains(words)) {
            followTo(added);
          }
          alike.add(0, added);
          alike.sort(Comparator.comparingInt(each -> -each.words.size()));
        }
      }
    }
  }

  /** Where a former standard becomes a spelling, its own spellings go with it. */
  private void followTo(Spelling added) {
    for (List<Spelling> alike : spellings.values()) {
      alike.replaceAll(known ->
          known.standard.equals(added.words) ? new Spelling(known.words, added.standard) : known);
    }
  }

  Set<String> firstWords() {
    return spellings.keySet();
  }

  /** Says whether words that can mark a flat or a number do so where they stand. */
  interface Context {
    /** The words {@code before} are in their standard spellings. */
    boolean allows(String role, List<String> before, List<String> after);
  }

  /** The words in their standard spellings. A marker is replaced by its role. */
  List<String> standardise(List<String> words, Context context) {
    List<String> standard = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      Spelling found = spellingAt(words, at, standard, context);
      if (found == null) {
        standard.add(words.get(at++));
      } else {
        if (!found.standard.get(0).equals(DROP)) {
          standard.addAll(found.standard);
        }
        at += found.words.size();
      }
    }
    return standard;
  }

  private @Nullable Spelling spellingAt(
      List<String> words, int at, List<String> before, Context context) {
    for (Spelling spelling : spellings.getOrDefault(words.get(at), List.of())) {
      int end = at + spelling.words.size();
      if (end <= words.size()
          && words.subList(at, end).equals(spelling.words)
          && (!spelling.isMarker()
              || context.allows(
                  spelling.standard.get(0), before, words.subList(end, words.size())))) {
        return spelling;
      }
    }
    return null;
  }
}
