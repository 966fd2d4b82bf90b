package kith.tools.edgelist;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells by their names which columns of an edge list are its ends and its weight. */
public final class EdgeColumns {
  private static final String NODE = "(?:_?(?:node|vertex|user|customer))?(?:_?(?:id|name|key))?";

  /** Each pair names a source and a target. The earlier a pair, the surer it is. */
  private static final ImmutableList<List<String>> ENDS =
      ImmutableList.of(
          List.of("(?:source|src)" + NODE, "(?:target|dst|dest|destination|tgt)" + NODE),
          List.of("from" + NODE, "to" + NODE),
          List.of(":?start_id.*", ":?end_id.*"),
          List.of(
              "(?:sender|payer|origin)" + NODE, "(?:receiver|recipient|payee|destination)" + NODE),
          List.of("(?:.*_)?id_l|left" + NODE, "(?:.*_)?id_r|right" + NODE),
          List.of(NODE + "_?[1a]" + NODE, NODE + "_?[2b]" + NODE),
          List.of("u|i", "v|j"));

  /**
   * The likeliest first: Splink writes a match_weight, which is log odds, beside its probability.
   */
  private static final ImmutableList<String> WEIGHTS =
      ImmutableList.of(
          "weight",
          "(?:.*_)?prob(?:ability)?|p",
          "(?:.*_)?weight|w",
          "(?:.*_)?(?:score|similarity|strength|confidence|trust|count|freq|frequency)|value|n");

  /** Numbers that edge lists often carry and that say nothing of an edge's strength. */
  private static final Pattern NO_WEIGHT =
      Pattern.compile(
          "|unnamed.*|(?:.*_)?(?:id|index|key|type|label|time|timestamp|ts|date|year|month|day|at)");

  private EdgeColumns() {}

  private static String plain(String name) {
    return CharMatcher.anyOf(" -.")
        .replaceFrom(CharMatcher.anyOf("#% ").trimLeadingFrom(name), '_')
        .toLowerCase(Locale.ROOT);
  }

  private static Optional<String> named(List<String> names, String pattern) {
    return names.stream().filter(name -> plain(name).matches(pattern)).findFirst();
  }

  /** The source and the target, if the names say which they are; else nothing. */
  public static List<String> ends(List<String> names) {
    return ENDS.stream()
        .map(pair -> pair.stream().flatMap(pattern -> named(names, pattern).stream()).toList())
        .filter(found -> found.size() == 2)
        .findFirst()
        .orElse(List.of());
  }

  public static Optional<String> weight(Collection<String> names) {
    return WEIGHTS.stream()
        .flatMap(pattern -> named(List.copyOf(names), pattern).stream())
        .findFirst();
  }

  /** Whether the name is one of a column that only describes an edge, such as its id or date. */
  static boolean isDescriptive(String name) {
    return NO_WEIGHT.matcher(plain(name)).matches();
  }
}
