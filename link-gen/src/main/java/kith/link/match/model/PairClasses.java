package kith.link.match.model;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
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

  /**
   * Some sons have their father's name, and twins share a birthday, but few pairs of relatives do.
   */
  private static final double MOST_NAMESAKES = 0.02;

  private static final double MOST_TWINS = 0.06;

  /**
   * What is personal agrees in most of one person's pairs. Without this, that class would turn into
   * one of twins or relatives in a table that has no duplicates.
   */
  private static final double MOST_PERSONAL_ERRORS = 0.25;

  /**
   * Twins look like one person with a wrong given name, and the data can hardly tell which there
   * are more of. Merging two people is the worse mistake, so this part of relatives count as twins
   * anyway.
   */
  private static final double LEAST_TWINS = 0.01;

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
            .map(kind ->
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
        .mapToObj(pairClass ->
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
      m.put(level, limit(pairClass, field, level, start(pairClass, field, level)));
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
      boolean partOfName = level == AgreementLevel.MOST_WORDS || level == AgreementLevel.SOME_WORDS;
      return (roles[field] == Role.FULL_NAME && partOfName) || level == AgreementLevel.OTHER_NUMBER
          ? 0.1
          : 0.003;
    }
    boolean likely =
        switch (kind) {
          case PHONE, EMAIL -> pairClass == HOUSEHOLD || pairClass == CONTACT;
          case NAME, ADDRESS -> pairClass == HOUSEHOLD;
          default -> pairClass != CONTACT;
        };
    return likely ? 0.6 : 0.05;
  }

  /** The nearest value that m may take. */
  double limit(int pairClass, int field, AgreementLevel level, double m) {
    if (pairClass == Mixture.PERSON || roles[field] == Role.SHARED) {
      return m;
    }
    if (roles[field] == Role.FULL_NAME) {
      // With the surname in common, a little chance takes two names to any level.
      return level == AgreementLevel.MOST_WORDS || level == AgreementLevel.SOME_WORDS
          ? m
          : Math.min(m, MOST_NAMESAKES);
    }
    if (level != AgreementLevel.SAME) {
      return 0;
    }
    return kinds.get(field) == FieldKind.DATE && hasGivenName()
        ? Doubles.constrainToRange(m, LEAST_TWINS, MOST_TWINS)
        : Math.min(m, MOST_NAMESAKES);
  }

  double mostDifferent(int pairClass, int field) {
    return pairClass == Mixture.PERSON && roles[field] != Role.SHARED ? MOST_PERSONAL_ERRORS : 1;
  }

  private boolean hasGivenName() {
    return fieldsOf(FieldKind.NAME).stream().anyMatch(name -> roles[name] != Role.SHARED);
  }
}
