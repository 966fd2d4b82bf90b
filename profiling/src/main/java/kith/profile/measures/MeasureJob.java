package kith.profile.measures;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.stage.Network;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import kith.profile.centrality.Centralities;
import kith.profile.centrality.Measures;
import kith.profile.gather.BucketRecords;
import kith.profile.gather.Community;
import kith.profile.gather.CommunityBuckets;
import kith.profile.gather.CommunityBuilder;
import kith.profile.graph.CliqueGraph;
import org.jspecify.annotations.Nullable;

/**
 * Job 1: gathers each community and measures it. One that would hold up its reducer is set aside
 * for {@link SpreadJob}.
 *
 * @param maxWork the most steps that a community may take here
 */
public record MeasureJob(ProfilePlan plan, CommunityBuckets runs, double maxWork)
    implements Reduction {
  public static final String SET_ASIDE = "set-aside";
  static final String LARGE = "large";

  /**
   * Up to this size a community's edges fit in one long, and the same few shapes come again and
   * again.
   */
  private static final int MAX_SHAPE_SIZE = 8;

  /** A community that was set aside. */
  public record Large(int rank, int size, int pieces, double work) implements Serializable {
    String communityFile() {
      return LARGE + "-" + rank;
    }

    /** Its {@link Centralities}, which take longer to prepare than to read. */
    String centralitiesFile() {
      return communityFile() + "-centralities";
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Network network = plan.network();
    Groups groups = network.readGroups(task.conf());
    List<String> keyLabels = network.readKeyLabels(task.conf());
    Long2ObjectMap<Measures> byShape = new Long2ObjectOpenHashMap<>();
    List<Large> setAside = new ArrayList<>();
    try (ProfileWriter out = new ProfileWriter(task, plan, task.index())) {
      while (buckets.next()) {
        int run = runs.runOf(buckets.number());
        int first = runs.runs().start(run) + 1;
        int count = runs.runs().size(run);
        CommunityBuilder builder =
            new CommunityBuilder(
                groups,
                keyLabels,
                network,
                plan.communities().minProbability(),
                plan.leads(),
                new BucketRecords(buckets, first, count, network.measures()));
        for (int i = 0; i < count; i++) {
          Community community = builder.build(i, first + i);
          Measures measures = quickly(community.graph(), byShape);
          if (measures == null) {
            Centralities centralities = new Centralities(community.graph(), plan.budget());
            if (centralities.work() > maxWork) {
              Large large =
                  new Large(
                      community.rank(),
                      community.graph().size(),
                      centralities.pieces(),
                      centralities.work());
              Serialized.write(task.conf(), task.file(large.communityFile()), community);
              Serialized.write(task.conf(), task.file(large.centralitiesFile()), centralities);
              setAside.add(large);
              continue;
            }
            measures = centralities.computeAll();
          }
          out.write(community, measures);
        }
        task.count("Communities gathered", count);
      }
    }
    task.note(SET_ASIDE, setAside.toArray(Large[]::new));
  }

  private @Nullable Measures quickly(CliqueGraph graph, Long2ObjectMap<Measures> byShape) {
    Measures closedForm = Centralities.atAGlance(graph);
    if (closedForm != null || graph.size() > MAX_SHAPE_SIZE || graph.cliques().count() > 0) {
      return closedForm;
    }
    return byShape.computeIfAbsent(
        shapeOf(graph),
        (long shape) -> new Centralities(graphOf(shape, graph.size()), plan.budget()).computeAll());
  }

  private static long shapeOf(CliqueGraph graph) {
    long shape = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int i = graph.edges().start(vertex); i < graph.edges().end(vertex); i++) {
        shape |= 1L << (vertex * MAX_SHAPE_SIZE + graph.edges().at(i));
      }
    }
    return shape;
  }

  /** Rebuilt from the shape, so that the last bits do not depend on which community came first. */
  private static CliqueGraph graphOf(long shape, int size) {
    IntLists.Builder edges = new IntLists.Builder();
    for (int vertex = 0; vertex < size; vertex++) {
      for (int other = 0; other < size; other++) {
        if ((shape >> (vertex * MAX_SHAPE_SIZE + other) & 1) == 1) {
          edges.add(other);
        }
      }
      edges.endList();
    }
    return new CliqueGraph(new IntLists.Builder().build(), edges.build());
  }
}
