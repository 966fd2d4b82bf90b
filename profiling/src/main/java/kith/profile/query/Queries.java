package kith.profile.query;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import kith.profile.index.NetworkIndex;
import kith.profile.index.ProfileIndex;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The way into an indexed run. It serves one thread at a time. */
public final class Queries {
  public final NetworkIndex network;

  /** Null if the run has not been profiled. */
  public final @Nullable ProfileIndex profiles;

  public final CustomerNames names;
  public final Keys keys;
  public final Ties ties;

  /**
   * How two customers are connected.
   *
   * @param path the strongest, if they have no kept edge; empty if there is none
   * @param dropped the keys that both hold, and that link nobody
   */
  public record Connection(Ties.Tie direct, List<Ties.Tie> path, List<HeldKey> dropped) {}

  /** {@code index} are the files of the stage that has the index. */
  public Queries(
      Configuration conf,
      RandomReader reader,
      Network network,
      @Nullable Profiles profiles,
      double minProbability,
      StageFiles index) {
    this.network = new NetworkIndex(conf, reader, network, index);
    this.profiles = profiles == null ? null : new ProfileIndex(conf, reader, profiles, index);
    names = new CustomerNames(this.network);
    keys = new Keys(this.network);
    ties = new Ties(this.network, minProbability);
  }

  public List<Role> roles(int customer) throws IOException {
    return profiles == null ? List.of() : Role.of(profiles, names.id(customer));
  }

  /** The ids of a customer's records, as people may see them. */
  public List<String> recordLabels(int customer, int most) throws IOException {
    List<String> labels = new ArrayList<>();
    for (String record : Iterables.limit(network.records(customer), most)) {
      labels.add(names.recordLabel(record));
    }
    return labels;
  }

  public List<HeldKey> droppedKeys(int customer) throws IOException {
    return network.droppedKeys(customer).stream()
        .map(HeldKey::dropped)
        .sorted(HeldKey.ORDER)
        .toList();
  }

  public Connection between(int first, int second) throws IOException {
    Ties.Tie direct = ties.between(first, second);
    List<HeldKey> ofSecond = droppedKeys(second);
    return new Connection(
        direct,
        ties.isKept(direct.probability()) ? List.of() : ties.strongestPath(first, second),
        droppedKeys(first).stream().filter(ofSecond::contains).toList());
  }

  /** Why two records were taken for one person. */
  public List<MatchReasons.Match> matches(String record, String other) throws IOException {
    return MatchReasons.between(
        network, names, CustomerNames.spellings(record), CustomerNames.spellings(other));
  }

  /** The same for any records of two customers. */
  public List<MatchReasons.Match> matches(int first, int second) throws IOException {
    return MatchReasons.between(
        network, names, Set.copyOf(network.records(first)), Set.copyOf(network.records(second)));
  }
}
