package kith.link.match.model;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.Comparison;
import kith.link.match.compare.FieldKind;

/**
 * The classes of pair that a model has, where their fitting starts, and what tells them apart.
 *
 * <p>Relatives share a surname, an address and a phone all at once, which two classes would take
 * for one person. So there are three more, which may share anything but what is <em>personal</em>:
 * dates and given names. Their names say where each starts. The data decides what it becomes.
 */
final class PairClasses {
  private static final ImmutableList<String> NAMES =
      ImmutableList.of("one person", "household", "shared contact", "neighbours");

  private static final int HOUSEHOLD = 1;
  private static final int CONTACT = 2;

  /** Twins share a birthday and some sons their father's name, but few pairs of relatives do. */
  private static final double MOST_PERSONAL_SHARING = 0.02;

  private enum Role {
    SHARED,
    PERSONAL,
    /** A whole name in one field. Relatives may share some of its words. */
    FULL_NAME
  }

  private final List<FieldKind> kinds;
  private final Role[] roles;

  PairClasses(RecordSample sample, List<TrainingPair> pairs) {
    kinds = sample.kinds();
    roles =
        kinds.stream()
            .map(
                kind ->
                    kind == FieldKind.DATE || kind == FieldKind.NAME ? Role.PERSONAL : Role.SHARED)
            .toArray(Role[]::new);
    List<Integer> names = fieldsOf(FieldKind.NAME);
    if (names.size() > 1) {
      roles[
              Collections.max(
                  names,
                  Comparator.comparingDouble(
                      name -> sharedWithDetails(name, pairs, sample.records())))] =
          Role.SHARED;
    } else if (names.size() == 1) {
      // A lone word beside a date is as likely a surname as a given name.
      int name = names.get(0);
      roles[name] =
          sample.hasSeveralWords(name)
              ? Role.FULL_NAME
              : kinds.contains(FieldKind.DATE) ? Role.SHARED : Role.PERSONAL;
    } else {
      fieldsOf(FieldKind.TEXT).stream()
          .max(Comparator.comparingLong(sample::distinctValues))
          .ifPresent(text -> roles[text] = Role.FULL_NAME);
    }
  }

  private List<Integer> fieldsOf(FieldKind kind) {
    return IntStream.range(0, kinds.size())
        .filter(field -> kinds.get(field) == kind)
        .boxed()
        .toList();
  }

  /**
   * About how many pairs have this name and another detail in common, beyond chance. The family
   * name is the one with the most.
   */
  private double sharedWithDetails(int name, List<TrainingPair> pairs, long records) {
    double shared = 0;
    for (TrainingPair pair : pairs) {
      Comparison both = pair.comparison();
      if (both.level(name) == AgreementLevel.SAME) {
        double share = 1;
        for (int field = 0; field < kinds.size(); field++) {
          if (roles[field] == Role.SHARED && both.level(field) == AgreementLevel.SAME) {
            share = Math.min(share, both.share(field));
          }
        }
        double strangers = records * share * both.share(name);
        shared += pair.weight() / (1 + strangers * strangers);
      }
    }
    return shared;
  }

  /** Without anything personal, whatever is shared is a match. */
  List<MatchModel.PairClass> start() {
    int count = Arrays.stream(roles).allMatch(Role.SHARED::equals) ? 1 : NAMES.size();
    return IntStream.range(0, count)
        .mapToObj(
            pairClass ->
                new MatchModel.PairClass(
                    NAMES.get(pairClass),
                    pairClass == Mixture.PERSON ? 0.2 : 0.5,
                    IntStream.range(0, kinds.size())
                        .mapToObj(field -> start(pairClass, field))
                        .toList()))
        .toList();
  }

  private Map<AgreementLevel, Double> start(int pairClass, int field) {
    Map<AgreementLevel, Double> m = new EnumMap<>(AgreementLevel.class);
    for (AgreementLevel level : kinds.get(field).levels()) {
      m.put(level, Math.min(start(pairClass, field, level), most(pairClass, field, level) / 4));
    }
    m.put(AgreementLevel.DIFFERENT, 1 - m.values().stream().mapToDouble(Double::doubleValue).sum());
    return m;
  }

  private double start(int pairClass, int field, AgreementLevel level) {
    FieldKind kind = kinds.get(field);
    if (pairClass == Mixture.PERSON) {
      return level == AgreementLevel.SAME ? 0.8 : 0.15 / (kind.levels().size() - 1);
    }
    if (level != AgreementLevel.SAME) {
      return roles[field] == Role.FULL_NAME || level == AgreementLevel.OTHER_NUMBER ? 0.1 : 0.003;
    }
    boolean likely =
        switch (kind) {
          case PHONE, EMAIL -> pairClass == HOUSEHOLD || pairClass == CONTACT;
          case NAME, ADDRESS -> pairClass == HOUSEHOLD;
          default -> pairClass != CONTACT;
        };
    return likely ? 0.6 : 0.05;
  }

  /** The most that m may become. */
  double most(int pairClass, int field, AgreementLevel level) {
    boolean partOfName = level == AgreementLevel.MOST_WORDS || level == AgreementLevel.SOME_WORDS;
    if (pairClass == Mixture.PERSON
        || roles[field] == Role.SHARED
        || (roles[field] == Role.FULL_NAME && partOfName)) {
      return Double.POSITIVE_INFINITY;
    }
    return level == AgreementLevel.SAME ? MOST_PERSONAL_SHARING : 0;
  }
}
