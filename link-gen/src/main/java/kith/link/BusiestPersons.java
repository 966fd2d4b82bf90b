package kith.link;

import com.google.common.collect.Ordering;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.Masking;
import kith.core.job.JobOutput;
import kith.core.job.Task;
import org.apache.hadoop.conf.Configuration;

/**
 * The person codes with the most records. One with very many is a placeholder that merges
 * strangers.
 */
final class BusiestPersons {
  private static final String NOTE = "busiest-persons";
  private static final int KEPT = 5;
  private static final Comparator<LinkReport.Person> BUSIEST_FIRST =
      Comparator.comparingInt(LinkReport.Person::records)
          .reversed()
          .thenComparing(LinkReport.Person::label);

  private final boolean masked;
  private List<LinkReport.Person> busiest = new ArrayList<>();

  BusiestPersons(boolean masked) {
    this.masked = masked;
  }

  /** Takes one bucket: for each record, its person's index in the roster. */
  void add(IntList personOfRecord, Roster roster) {
    int[] records = new int[roster.keys().size()];
    for (int record = 0; record < personOfRecord.size(); record++) {
      records[personOfRecord.getInt(record)]++;
    }
    int least = busiest.size() < KEPT ? 2 : busiest.get(KEPT - 1).records();
    for (int person = 0; person < records.length; person++) {
      if (records[person] >= least) {
        String code = roster.spelling(person).toString();
        busiest.add(new LinkReport.Person(masked ? Masking.mask(code) : code, records[person]));
      }
    }
    busiest = top(busiest);
  }

  void report(Task task) throws IOException {
    task.note(NOTE, busiest.toArray(LinkReport.Person[]::new));
  }

  static List<LinkReport.Person> of(Configuration conf, JobOutput job) throws IOException {
    return top(
        job.notes(conf, NOTE, LinkReport.Person[].class).stream().flatMap(Arrays::stream).toList());
  }

  private static List<LinkReport.Person> top(List<LinkReport.Person> persons) {
    return new ArrayList<>(Ordering.from(BUSIEST_FIRST).leastOf(persons, KEPT));
  }
}
