package kith.link.match;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.FieldKind;
import kith.link.match.compare.Fillers;
import kith.link.match.model.Learner;
import kith.link.match.model.MatchModel;
import kith.link.match.model.Mixture;
import kith.link.match.model.RecordSample;
import kith.link.match.read.RecordFiles;
import kith.link.model.Matching;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values of a sample and, unless a model is given, learns one from it. The sample grows
 * with the square root of the table, so one task can hold it.
 */
record LearningJob(RecordFiles records, Matching matching, @Nullable MatchModel given)
    implements SingleTaskQuery<Scoring> {
  @Override
  public Scoring answer(Task task, Buckets unused) throws IOException {
    List<FieldKind> kinds = matching.fields().values().asList();
    List<CleanRecord> first = records.readSample(task.conf());
    Fillers fillers = new Fillers(kinds, first);
    if (IntStream.range(0, kinds.size()).anyMatch(field -> !fillers.of(field).isEmpty())) {
      first = records.without(fillers).readSample(task.conf());
    }
    Comparer comparer = new Comparer(kinds, first);
    MatchModel model =
        given != null
            ? given
            : new Learner(
                    matching.fields().keySet().asList(),
                    new RecordSample(kinds, first, records.count()),
                    comparer)
                .learn();
    return new Scoring(model, fillers, comparer, new Mixture(model, records.count()));
  }
}
