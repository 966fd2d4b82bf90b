package kith.profile.rings;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.profile.history.Previous;
import kith.profile.leads.Cleared;
import kith.profile.leads.LeadsJob;
import kith.profile.leads.Suspects;
import kith.profile.rings.keys.HoldingsJob;
import kith.profile.rings.keys.SharedKeysJob;
import kith.profile.rings.model.Census;
import kith.profile.rings.model.Combinations;
import kith.profile.rings.model.Households;
import kith.profile.rings.model.Rarity;
import kith.profile.rings.model.Risks;
import kith.profile.rings.model.UsualAmounts;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Searches a network for rings, whatever its communities are, in these jobs:
 *
 * <ol>
 *   <li>{@link HoldingsJob} and {@link SharedKeysJob} list each shared key with what else its
 *       holders share;
 *   <li>{@link CensusJob} counts how usual each kind of key is, and what it says of known cases;
 *   <li>{@link SuspectsJob} and the rounds of {@link ConnectedSets} gather those whom rare keys
 *       connect;
 *   <li>{@link RingJudge} finds the rings among them, and {@link RankingJob} lists them.
 * </ol>
 */
public final class RingSearch {
  /** A holding is listed at each of its customer's other keys too. */
  private static final int EXPANSION = 3;

  private RingSearch() {}

  /**
   * What the search found.
   *
   * @param first the most suspicious rings
   * @param clues the spools for {@link LeadsJob}, packed for {@code layout}
   */
  public record Outcome(
      RingReport report, List<Ring.Listed> first, List<Spool> clues, Layout layout) {}

  /** Writes the rings' files into {@code folder}. */
  public static Outcome run(Jobs jobs, Suspects suspects, @Nullable Previous previous, Path folder)
      throws IOException {
    Configuration conf = jobs.conf();
    Network network = suspects.network();
    int links = network.links().size();
    Layout layout = Layout.forBytes(conf, network.parts().count(), EXPANSION * network.bytes());
    JobOutput holdings =
        jobs.shuffle(
            "listing shared keys", holdingsOf(network), layout, new HoldingsJob(suspects, layout));
    JobOutput keys =
        jobs.shuffle(
            "comparing keys' holders",
            holdings.spools(conf, SharedKeysJob.INPUT),
            layout,
            new SharedKeysJob(suspects));

    List<SharedKeysJob.Findings> findings =
        keys.notes(conf, SharedKeysJob.FINDINGS, SharedKeysJob.Findings.class);
    double[] chance = findings.get(0).chance();
    Households.Counter together = new Households.Counter(links);
    findings.forEach(found -> together.addAll(found.together()));
    Households households = new Households(together, chance);
    List<Spool> stored = keys.spools(conf, SharedKeysJob.KEYS);
    List<Combinations.Vote> votes =
        Combinations.unanimous(findings.stream().flatMap(found -> found.votes().stream()).toList());
    CensusJob.Findings counted =
        CensusJob.run(
            jobs,
            stored,
            households,
            links,
            votes.stream().flatMap(vote -> vote.holders().stream()).collect(toImmutableSet()));
    Census census = counted.census();
    int customers = Math.max(1, network.parts().customers());
    double rate = (double) holdings.counts().get(HoldingsJob.KNOWN) / customers;
    Rarity rarity =
        new Rarity(
            census,
            customers,
            chance,
            findings.get(0).crowds(),
            link -> suspects.nearby().contains(network.links().get(link)));
    Risks risks = new Risks(census, rate);
    UsualAmounts usual = new UsualAmounts(network.measures().size());
    holdings.notes(conf, HoldingsJob.AMOUNTS, UsualAmounts.class).forEach(usual::addAll);

    List<Source> ties = new ArrayList<>();
    stored.forEach(spool ->
        ties.add(
            new SuspectsJob.FromKeys(
                spool, ties.size(), network, households, rarity, risks, layout)));
    List<Combinations.Meeting> meetings =
        Combinations.ofStrangers(
            votes,
            counted.relatives(),
            findings.stream().mapToLong(SharedKeysJob.Findings::tests).sum());
    if (!meetings.isEmpty()) {
      ties.add(new SuspectsJob.FromCombinations(network, meetings));
    }
    String name = "searching for rings";
    ConnectedSets sets = new ConnectedSets(new RingJudge.Plan(network, usual, rate), layout, 0);
    List<JobOutput> rounds =
        sets.finish(jobs, name, jobs.shuffle(name, ties, layout, new SuspectsJob(suspects, sets)));

    JobOutput ranking =
        jobs.shuffle(
            "ranking rings",
            JobOutput.spools(conf, rounds, RankingJob.INPUT),
            Layout.ONE_BUCKET,
            new RankingJob(network, layout, previous));
    ranking.keepFile(conf, folder, Profiles.RINGS_CSV);
    ranking.keepFile(conf, folder, Profiles.RING_MEMBERS_CSV);
    ranking.keep(conf, folder, Profiles.RINGS);
    RankingJob.Ranked ranked =
        ranking.notes(conf, SingleTaskQuery.ANSWER, RankingJob.Ranked.class).get(0);
    RingReport report =
        new RingReport(
            ranked.rings(),
            ranked.strong(),
            ranked.newAndStrong(),
            ranked.nextId(),
            ranked.first().stream()
                .limit(RingReport.NAMED)
                .map(listed ->
                    new RingReport.Named(
                        listed.id(),
                        listed.isNew(),
                        listed.ring().score(),
                        listed.ring().reasons()))
                .toList(),
            IntStream.range(0, links)
                .filter(households::marks)
                .mapToObj(network.links()::get)
                .toList(),
            unmatched(suspects.cleared(), findings));
    return new Outcome(
        report,
        ranked.first(),
        JobOutput.spools(conf, List.of(rounds.get(0), ranking), LeadsJob.INPUT),
        layout);
  }

  private static List<Source> holdingsOf(Network network) {
    List<Source> sources = new ArrayList<>();
    IntStream.range(0, network.parts().count())
        .forEach(part -> sources.add(new HoldingsJob.FromEdges(network, part)));
    network
        .files()
        .parts(Network.DROPPED_KEYS)
        .forEach(
            file -> sources.add(new HoldingsJob.FromDropped(network, network.files().only(file))));
    return sources;
  }

  /** The rows that name nobody, or two customers whom no key ties. */
  private static List<Long> unmatched(Cleared cleared, List<SharedKeysJob.Findings> findings) {
    Collection<Long> untied =
        Maps.filterKeys(
                cleared.lines(),
                pair ->
                    findings.stream()
                        .noneMatch(found -> found.clearedPairs().contains((long) pair)))
            .values();
    return ImmutableList.sortedCopyOf(Iterables.concat(cleared.unmatched(), untied));
  }
}
