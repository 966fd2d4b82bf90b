package kith.profile.rings;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import kith.core.stage.Network;
import kith.profile.rings.keys.BigKeys;
import kith.profile.rings.model.Shape;
import kith.profile.rings.model.Tie;
import kith.profile.rings.model.UsualAmounts;
import org.jspecify.annotations.Nullable;

/** Says in words why a set of customers is a ring. */
record Reasons(Network network, Supplier<BigKeys> bigKeys) {
  private static final int NAMED_KEYS = 3;

  String of(Shape shape, List<Suspect> members, UsualAmounts.@Nullable Unusual money) {
    List<String> sentences = new ArrayList<>();
    List<Tie> keys = shape.ties().stream().filter(tie -> !tie.combination()).toList();
    if (!keys.isEmpty()) {
      sentences.add(
          structure(shape, keys.stream().filter(tie -> !shape.inner().contains(tie)).toList()));
    }
    shape.ties().stream()
        .filter(Tie::combination)
        .forEach(tie ->
            sentences.add(
                tie.holders().length
                    + " customers all have "
                    + list(Splitter.on(" + ").splitToList(tie.name()))
                    + ", far more than chance brings together."));
    if (keys.size() == shape.ties().size()) {
      sentences.addAll(places(members, keys));
    }
    long known = members.stream().filter(Suspect::known).count();
    if (known > 0) {
      sentences.add(known == 1 ? "One is a known case." : known + " are known cases.");
    }
    if (money != null) {
      sentences.add(
          String.format(
              Locale.ROOT,
              "Their amounts in '%s' are %.1f times the usual.",
              network.measures().get(money.measure()).name(),
              money.times()));
    }
    return String.join(" ", sentences);
  }

  private String structure(Shape shape, List<Tie> keys) {
    long customers =
        keys.stream().flatMapToInt(tie -> Arrays.stream(tie.holders())).distinct().count();
    String who =
        customers
            + " customers"
            + (shape.households() < customers ? " from " + shape.households() + " households" : "");
    if (keys.size() == 1) {
      Tie tie = keys.get(0);
      List<String> echoes =
          Arrays.stream(tie.links()).skip(1).mapToObj(network.links()::get).toList();
      return who
          + " share "
          + tie.name()
          + (echoes.isEmpty() ? "" : ", and the same " + list(echoes))
          + ". "
          + (tie.odds().alike() == 1
              ? "No other key of that link is"
              : "Of that link's keys, " + tie.odds().alike() + " are")
          + " shared like that.";
    }
    int most = keys.stream().mapToInt(tie -> tie.holders().length).max().orElseThrow();
    Multiset<String> links = LinkedHashMultiset.create();
    keys.forEach(
        tie -> Arrays.stream(tie.links()).mapToObj(network.links()::get).forEach(links::add));
    String counted =
        list(
            Multisets.copyHighestCountFirst(links).entrySet().stream()
                .map(link -> link.getCount() + " " + link.getElement())
                .toList());
    String largest =
        list(
            keys.stream()
                .sorted(Comparator.comparingInt(tie -> -tie.holders().length))
                .limit(NAMED_KEYS)
                .map(tie -> tie.name() + " (" + tie.holders().length + ")")
                .toList());
    return who
        + " are tied by "
        + links.size()
        + " keys: "
        + counted
        + ". "
        + (shape.cycles() > 0
            ? "The keys cross, and close "
                + shape.cycles()
                + (shape.cycles() == 1 ? " loop" : " loops")
                + ", which those of a family or firm do not. "
            : 3L * most >= 2 * customers
                ? "One key is behind " + most + " of them. "
                : "They hang together in an open chain. ")
        + "The most shared are "
        + largest
        + ".";
  }

  /** The big keys that most members hold, such as a garage. */
  private List<String> places(List<Suspect> members, List<Tie> named) {
    BigKeys big = bigKeys.get();
    Multiset<Integer> held = TreeMultiset.create();
    members.forEach(member -> Arrays.stream(big.smallestOf(member.group())).forEach(held::add));
    List<String> shared =
        Multisets.copyHighestCountFirst(held).elementSet().stream()
            .filter(key ->
                2 * held.count(key) > members.size()
                    && 2L * big.holders(key) < network.parts().customers())
            .filter(key -> named.stream().noneMatch(tie -> tie.name().equals(big.name(key))))
            .limit(NAMED_KEYS)
            .map(key -> held.count(key) + " have " + big.name(key))
            .toList();
    return shared.isEmpty() ? List.of() : List.of("Of them, " + list(shared) + ".");
  }

  private static String list(List<String> items) {
    int last = items.size() - 1;
    return last == 0
        ? items.get(0)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
}
