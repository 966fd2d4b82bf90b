package kith.link.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.FieldKind;
import kith.link.match.model.Learner;
import kith.link.match.model.MatchModel;
import kith.link.match.model.Mixture;
import kith.link.match.model.RecordSample;
import kith.link.match.read.RecordFiles;
import kith.link.match.read.StoredRecord;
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
    List<CleanRecord> first = new ArrayList<>();
    for (int part = 0; first.size() < records.sampled(); part++) {
      try (RecordFiles.Cursor cursor = records.open(task.conf(), part)) {
        while (first.size() < Math.min(records.sampled(), records.parts().start(part + 1))) {
          StoredRecord record = cursor.seek(first.size());
          first.add(records.decode(first.size(), record.values, record.copies));
        }
      }
    }
    List<FieldKind> kinds = matching.fields().values().asList();
    Comparer comparer = new Comparer(kinds, first);
    MatchModel model =
        given != null
            ? given
            : new Learner(
                    matching.fields().keySet().asList(),
                    new RecordSample(kinds, first, records.count()),
                    comparer)
                .learn();
    return new Scoring(model, comparer, new Mixture(model, records.count()));
  }
}
