package kith.tools.anonymize;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.util.HexFormat;
import kith.core.collect.Bytes;
import kith.link.holders.HoldersInput;
import kith.link.persons.PersonsInput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Secret;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;

/**
 * Pseudonyms of two spellings are not alike, so a copy cannot be matched. The records are matched
 * before it is made, and these sources put the outcome in it.
 */
final class Matches {
  private Matches() {}

  /** Sends each id's person to be joined to its line of the customer table. */
  record OfCustomers(Spool spool, Secret secret) implements Source {
    @Override
    public long bytes() {
      return spool.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Pseudonyms pseudonyms = new Pseudonyms(task.reveal(secret));
      try (Spool.Reader in = spool.open(task.conf())) {
        for (PersonsInput.CodedRecord record = new PersonsInput.CodedRecord(in.asOneBucket());
            record.next(); ) {
          Line.sendByFirstCell(
              out,
              pseudonyms.of("id", record.id.toString())
                  + ","
                  + pseudonyms.of("person", record.code.toString()),
              Line.PERSON);
        }
      }
    }
  }

  /** Makes a key of each person that a link found. {@code tables} is by the link's number. */
  record OfLinks(Spool spool, ImmutableMap<Integer, Integer> tables, Secret secret)
      implements Source {
    @Override
    public long bytes() {
      return spool.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Pseudonyms pseudonyms = new Pseudonyms(task.reveal(secret));
      try (Spool.Reader in = spool.open(task.conf())) {
        for (HoldersInput.Holding holding = new HoldersInput.Holding(in.asOneBucket());
            holding.next(); ) {
          String key = pseudonyms.of("match", HexFormat.of().formatHex(holding.key.copy()));
          Line.send(
              out,
              Bytes.of(
                  pseudonyms.of("id", holding.id.toString()) + "," + key + "," + holding.weight),
              requireNonNull(tables.get(holding.key.at(0))));
        }
      }
    }
  }
}
