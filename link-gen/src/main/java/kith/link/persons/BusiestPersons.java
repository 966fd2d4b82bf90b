package kith.link.persons;

import com.google.common.collect.Ordering;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.Masking;
import kith.link.counts.LinkReport;
import kith.link.holders.CustomerNumbering;
import kith.mapreduce.JobOutput;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/**
 * The person codes with the most records. One with very many is a placeholder that merges
 * strangers.
 */
public final class BusiestPersons {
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

  /** Takes one bucket: for each record, its person's index in the numbering. */
  void add(IntList personOfRecord, CustomerNumbering numbering) {
    int[] records = new int[numbering.keys().size()];
    for (int record = 0; record < personOfRecord.size(); record++) {
      records[personOfRecord.getInt(record)]++;
    }
    int least = busiest.size() < KEPT ? 2 : busiest.get(KEPT - 1).records();
    for (int person = 0; person < records.length; person++) {
      if (records[person] >= least) {
        String code = numbering.spelling(person).toString();
        busiest.add(new LinkReport.Person(masked ? Masking.mask(code) : code, records[person]));
      }
    }
    busiest = top(busiest);
  }

  void report(Task task) throws IOException {
    task.note(NOTE, busiest.toArray(LinkReport.Person[]::new));
  }

  public static List<LinkReport.Person> of(Configuration conf, JobOutput job) throws IOException {
    return top(
        job.notes(conf, NOTE, LinkReport.Person[].class).stream().flatMap(Arrays::stream).toList());
  }

  private static List<LinkReport.Person> top(List<LinkReport.Person> persons) {
    return new ArrayList<>(Ordering.from(BUSIEST_FIRST).leastOf(persons, KEPT));
  }
}
