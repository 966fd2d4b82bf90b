package kith.link.match;

import java.io.IOException;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.link.match.model.BlockingKeys;
import kith.link.match.model.BlockingRule;
import kith.link.match.model.Blocks;
import kith.link.match.read.RecordFiles;
import kith.link.match.read.StoredRecord;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/** Brings together the numbers of the records that share a key, and lists the pairs to compare. */
record BlockingJob(RecordFiles records) implements Reduction {
  static final String CROWDED_BLOCKS = "match/crowded-blocks";
  static final String LARGEST_BLOCK = "largest-block";

  /** What a key costs in the shuffle, and again in a reducer's tables. */
  static final int KEY_BYTES = 24;

  /** A record is in a block. The lowest bit of {@code member} says whether it has a person code. */
  private static final class BlockMember extends WireRecord {
    long key;
    int member;

    BlockMember(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, long key, int member) throws IOException {
      out.to(out.layout().ofHash(key), OnlyTag.RECORD).putLong(key).putInt(member);
    }

    @Override
    protected void read(Unpacker in) {
      key = in.getLong();
      member = in.getInt();
    }
  }

  /** Sends the keys of one part's records. */
  record Keys(RecordFiles records, List<BlockingRule> rules, int part) implements Source {
    @Override
    public long bytes() {
      return records.files().get(part).bytes();
    }

    @Override
    public long outputBytes() {
      return (long) records.parts().size(part) * rules.size() * KEY_BYTES / 2;
    }

    @Override
    public List<String> hosts(Configuration conf) throws IOException {
      return records.files().get(part).hosts(conf);
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      BlockingKeys keys = new BlockingKeys(rules);
      int ruleCount = rules.size();
      try (RecordFiles.Cursor cursor = records.open(task.conf(), part)) {
        for (int number = records.parts().start(part);
            number < records.parts().start(part + 1);
            number++) {
          StoredRecord record = cursor.seek(number);
          int member = Math.multiplyExact(number, 2) + (RecordFiles.hasCode(record.values) ? 1 : 0);
          keys.clear();
          keys.add(records.decode(number, record.values, record.copies));
          for (int rule = 0; rule < ruleCount; rule++) {
            for (int i = keys.find(rule, 0) - 1; i >= 0; i--) {
              BlockMember.send(out, keys.key(i), member);
            }
          }
        }
      }
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Blocks blocks = new Blocks();
    int[] largest = {0};
    try (Shuffle out = task.spool(FetchJob.INPUT, records.layout())) {
      Blocks.PairVisitor<IOException> send =
          (a, b) -> {
            // Two person codes already say whether their records are one person.
            if ((a & b & 1) == 0) {
              FetchJob.Candidate.send(out, records.parts(), a >> 1, b >> 1);
            }
          };
      while (buckets.next()) {
        blocks.clear();
        for (BlockMember entry = new BlockMember(buckets); entry.next(); ) {
          blocks.add(entry.key, entry.member);
        }
        blocks.forEach(block -> {
          largest[0] = Math.max(largest[0], block.size());
          if (Blocks.isCrowded(block)) {
            task.counts().add(CROWDED_BLOCKS, 1);
          }
          Blocks.pairs(block, send);
        });
      }
    }
    task.note(LARGEST_BLOCK, largest[0]);
  }
}
