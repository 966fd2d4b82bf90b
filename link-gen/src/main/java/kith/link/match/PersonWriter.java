package kith.link.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.avro.MatchedPerson;
import kith.core.avro.MatchedRecord;
import kith.core.collect.Bytes;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Comparison;
import kith.link.match.model.Agglomeration;
import kith.link.match.model.Mixture;
import kith.link.match.read.RecordFiles;
import kith.link.match.read.StoredRecord;
import kith.link.model.Matching;
import kith.link.model.PersonKey;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.graph.Vertex;
import kith.mapreduce.task.Task;
import kith.table.value.Folding;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;

/** Clusters whole sets of scored pairs, sends on who is who, and stores the reasons, masked. */
final class PersonWriter implements ConnectedSets.Sink {
  static final String SPOOL = "matched";
  static final String PERSONS = "match/persons";
  static final String IDS = "match/ids";

  /** {@code dataSet} is where the reasons go, and no other matching of the run has it. */
  record Plan(
      Matching matching, RecordFiles records, Scoring scoring, MatchOutput output, String dataSet)
      implements ConnectedSets.Handler {
    @Override
    public ConnectedSets.Sink open(Task task, int round) throws IOException {
      return new PersonWriter(task, this, round);
    }
  }

  private record ScoredPair(int a, int b, double probability, Bytes evidence)
      implements Agglomeration.Pair {}

  private final Task task;
  private final Plan plan;
  private final Shuffle out;
  private final Utf8 name;
  private final DataFileWriter<MatchedPerson> reasons;
  private final Folding folding = new Folding();
  private long persons;

  PersonWriter(Task task, Plan plan, int round) throws IOException {
    this.task = task;
    this.plan = plan;
    name = new Utf8(plan.matching.name());
    out = task.spool(SPOOL, plan.output.layout());
    reasons = task.avro(plan.dataSet + "-" + round, task.index(), new MatchedPerson());
  }

  @Override
  public void take(List<Vertex> set) throws IOException {
    List<Star> stars = new ArrayList<>(Lists.transform(set, Star::of));
    int[] numbers = new int[stars.size()];
    Arrays.setAll(numbers, place -> stars.get(place).number());
    List<CleanRecord> records = new ArrayList<>();
    List<String> codes = new ArrayList<>();
    List<ScoredPair> pairs = new ArrayList<>();
    for (Star star : stars) {
      for (Star.Ray ray : star.rays()) {
        pairs.add(
            new ScoredPair(
                records.size(),
                Arrays.binarySearch(numbers, ray.other()),
                ray.probability(),
                ray.evidence()));
      }
      records.add(plan.records.decode(star.number(), star.values(), star.copies()));
      codes.add(plan.records.codeOf(star.values()));
    }
    List<Agglomeration.Person> found =
        new Agglomeration(
                plan.scoring.comparer(),
                plan.scoring.mixture(),
                plan.matching.minProbability(),
                records,
                codes)
            .cluster(pairs);

    int[] personOf = new int[stars.size()];
    Arrays.fill(personOf, -1);
    int[] places = new int[stars.size()];
    List<MatchedPerson> stored = new ArrayList<>();
    for (Agglomeration.Person person : found) {
      MatchedPerson own =
          new MatchedPerson(name, person.probability(), new ArrayList<>(), new ArrayList<>());
      for (int member : person.members().toIntArray()) {
        personOf[member] = stored.size();
        places[member] = own.getRecords().size();
        add(own, stars.get(member), records.get(member));
      }
      send(own, person.code(), numbers[person.members().getInt(0)]);
      stored.add(own);
    }
    for (ScoredPair pair : pairs) {
      if (personOf[pair.a] >= 0 && personOf[pair.a] == personOf[pair.b]) {
        stored
            .get(personOf[pair.a])
            .getPairs()
            .add(
                Evidence.unpack(
                    places[pair.a], places[pair.b], pair.probability, pair.evidence.array()));
      }
    }
    for (MatchedPerson person : stored) {
      reasons.append(person);
    }
  }

  private void add(MatchedPerson person, Star star, CleanRecord record) {
    List<CharSequence> ids = new ArrayList<>(star.copies());
    for (StoredRecord.Id id = new StoredRecord.Id(star.ids().array()); id.next(); ) {
      ids.add(new Utf8(id.text.copy()));
    }
    List<CharSequence> labels = new ArrayList<>(plan.records.fields());
    for (int field = 0; field < plan.records.fields(); field++) {
      labels.add(plan.matching.label(record.value(field).toString()));
    }
    int place = person.getRecords().size();
    person.getRecords().add(new MatchedRecord(ids, labels));
    if (ids.size() > 1) {
      Mixture mixture = plan.scoring.mixture();
      Comparison copies = plan.scoring.comparer().compare(record, record);
      person
          .getPairs()
          .add(
              Evidence.unpack(
                  place, place, mixture.probability(copies), Evidence.pack(copies, mixture)));
    }
  }

  private void send(MatchedPerson person, String code, int number) throws IOException {
    Bytes least = null;
    for (MatchedRecord record : person.getRecords()) {
      Bytes first = new Bytes().view((Utf8) record.getIds().get(0));
      least = least == null || first.compare(least) < 0 ? first : least;
    }
    Bytes key =
        code.isEmpty() ? folding.tagged(PersonKey.OF_ID, requireNonNull(least)) : Bytes.of(code);
    Bytes id = new Bytes();
    for (MatchedRecord record : person.getRecords()) {
      for (CharSequence each : record.getIds()) {
        plan.output.sender().send(out, id.view((Utf8) each), key, number, person.getProbability());
      }
    }
    persons++;
  }

  @Override
  public void close() throws IOException {
    try (out;
        reasons) {
      task.counts().add(PERSONS, persons);
      task.counts().add(IDS, out.records());
    }
  }
}
