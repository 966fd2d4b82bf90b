package kith.core.stage;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import kith.core.collect.IntLists;
import kith.core.network.Parts;
import kith.core.network.SizeCount;
import kith.core.storage.AvroFiles;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;

/**
 * Stored memberships, in the same parts as their network.
 *
 * @param sizes how many communities there are of each size, largest first
 * @param minProbability edges below this weight do not count
 */
public record Communities(StageFiles files, ImmutableList<SizeCount> sizes, double minProbability)
    implements Serializable {
  public static final String MEMBERSHIPS = "memberships";
  public static final String STRENGTHS = "strengths";

  /** The communities of each customer of a part. */
  public IntLists read(Configuration conf, Parts parts, int part) throws IOException {
    IntArrayList customers = new IntArrayList();
    IntArrayList communities = new IntArrayList();
    files.scan(
        conf,
        AvroFiles.partName(MEMBERSHIPS, part),
        Cursors.OfMembers::new,
        member -> {
          customers.add(member.customer - parts.start(part));
          communities.add(member.of);
        });
    return IntLists.of(parts.size(part), customers, communities);
  }

  public long count() {
    return countLargerThan(0);
  }

  public long countLargerThan(int size) {
    return sizes.stream().filter(entry -> entry.size() > size).mapToLong(SizeCount::count).sum();
  }

  /** A customer in two communities counts twice. */
  public long memberships() {
    return sizes.stream().mapToLong(SizeCount::members).sum();
  }

  public int largest() {
    return sizes.isEmpty() ? 0 : sizes.get(0).size();
  }

  public int smallest() {
    return sizes.isEmpty() ? 0 : sizes.get(sizes.size() - 1).size();
  }
}
