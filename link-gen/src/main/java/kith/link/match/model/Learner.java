package kith.link.match.model;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.Comparison;

/** Learns a {@link MatchModel} from a sample, without labels. */
public final class Learner {
  private static final int RANDOM_PAIRS = 20_000;

  /** Strangers seldom show a level on a rare value, so a lower chance cannot be measured. */
  private static final double LEAST_CHANCE = 0.2;

  /**
   * Blocking is planned for the pairs that are at least so likely, and for about so many of them.
   */
  private static final double WORTH_FINDING = 0.3;

  private static final int MATCHES_FOR_BLOCKING = 3000;

  private final List<String> names;
  private final RecordSample sample;
  private final Comparer comparer;

  /** {@code names} are those of the fields. */
  public Learner(List<String> names, RecordSample sample, Comparer comparer) {
    this.names = names;
    this.sample = sample;
    this.comparer = comparer;
  }

  public MatchModel learn() {
    BlockingPlanner planner = new BlockingPlanner(sample);
    List<TrainingPair> pairs = planner.trainingPairs(comparer);
    PairClasses limits = new PairClasses(sample, pairs);
    List<MatchModel.Field> measured = measureChance();
    List<MatchModel.PairClass> classes =
        new ExpectationMaximisation(
                new MatchModel(measured, limits.start(), List.of()),
                limits,
                Math.max(1, sample.records()),
                pairs,
                Math.max(1, sample.pairsPerPair(sample.forPairs())))
            .fit();
    List<MatchModel.Field> fields =
        Streams.zip(
                measured.stream(),
                classes.get(Mixture.PERSON).levels().stream(),
                Learner::belowExact)
            .toList();
    Mixture mixture = new Mixture(new MatchModel(fields, classes, List.of()), sample.records());
    List<TrainingPair> matches = new ArrayList<>();
    for (TrainingPair pair : pairs) {
      double probability = mixture.probability(pair.comparison());
      if (probability >= WORTH_FINDING && pair.a() != pair.b()) {
        matches.add(
            new TrainingPair(pair.a(), pair.b(), pair.comparison(), probability * pair.weight()));
      }
    }
    return new MatchModel(
        IntStream.range(0, fields.size())
            .mapToObj(field -> withWeights(fields.get(field), field, mixture, pairs))
            .toList(),
        classes,
        planner.choose(thin(matches)));
  }

  /** No level may count for more than exact agreement on the same value does. */
  private static MatchModel.Field belowExact(
      MatchModel.Field field, Map<AgreementLevel, Double> m) {
    Map<AgreementLevel, Double> chance = new EnumMap<>(field.chance());
    chance.replaceAll((level, own) ->
        Math.max(own, m.getOrDefault(level, 0.0) / m.getOrDefault(AgreementLevel.SAME, 1.0)));
    return new MatchModel.Field(field.name(), field.kind(), chance, field.weights());
  }

  private static List<TrainingPair> thin(List<TrainingPair> matches) {
    int step = 1 + matches.size() / MATCHES_FOR_BLOCKING;
    return IntStream.iterate(0, i -> i < matches.size(), i -> i + step)
        .mapToObj(matches::get)
        .map(pair -> new TrainingPair(pair.a(), pair.b(), pair.comparison(), pair.weight() * step))
        .toList();
  }

  /**
   * If strangers agree at a level with probability chance * share, then the mean of 1 / share over
   * random pairs, counting 0 for those at another level, is the chance.
   */
  private List<MatchModel.Field> measureChance() {
    List<CleanRecord> records = sample.first();
    double[][] sums = new double[names.size()][Mixture.LEVELS];
    int[] present = new int[names.size()];
    int count = (int) Math.min(RANDOM_PAIRS, (long) records.size() * (records.size() - 1) / 2);
    for (int i = 0; i < count; i++) {
      int a = i % records.size();
      Comparison pair =
          comparer.compare(
              records.get(a), records.get((a + 1 + i / records.size()) % records.size()));
      for (int field = 0; field < names.size(); field++) {
        present[field] += pair.level(field) == AgreementLevel.MISSING ? 0 : 1;
        sums[field][pair.level(field).index()] += 1 / pair.share(field);
      }
    }
    List<MatchModel.Field> fields = new ArrayList<>();
    for (int field = 0; field < names.size(); field++) {
      Map<AgreementLevel, Double> chance = new EnumMap<>(AgreementLevel.class);
      for (AgreementLevel level : sample.kinds().get(field).levels()) {
        chance.put(
            level,
            level == AgreementLevel.SAME
                ? 1
                : Math.max(LEAST_CHANCE, sums[field][level.index()] / Math.max(1, present[field])));
      }
      fields.add(
          new MatchModel.Field(names.get(field), sample.kinds().get(field), chance, Map.of()));
    }
    return fields;
  }

  /** A level's usual weight is its mean over the training pairs, as far as they are matches. */
  private static MatchModel.Field withWeights(
      MatchModel.Field field, int number, Mixture mixture, List<TrainingPair> pairs) {
    double[] sums = new double[Mixture.LEVELS];
    double[] counts = new double[Mixture.LEVELS];
    for (TrainingPair pair : pairs) {
      double weight = pair.weight() * mixture.probability(pair.comparison());
      int level = pair.comparison().level(number).index();
      sums[level] += weight * mixture.weight(pair.comparison(), number);
      counts[level] += weight;
    }
    Map<AgreementLevel, Double> weights = new EnumMap<>(AgreementLevel.class);
    for (AgreementLevel level : AgreementLevel.ALL) {
      if (level != AgreementLevel.MISSING && counts[level.index()] > 0) {
        weights.put(level, sums[level.index()] / counts[level.index()]);
      }
    }
    return new MatchModel.Field(field.name(), field.kind(), field.chance(), weights);
  }
}
