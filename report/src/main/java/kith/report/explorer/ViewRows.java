package kith.report.explorer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kith.core.Masking;
import kith.core.avro.CommunityProfile;
import kith.core.avro.LeadProfile;
import kith.core.avro.RingProfile;
import kith.profile.digest.Picture;
import kith.profile.history.CommunityNews;
import kith.profile.index.ProfileIndex;
import kith.profile.query.Queries;
import kith.profile.query.Role;
import kith.profile.query.Ties;
import kith.report.verdict.StandingVerdicts;
import kith.report.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The rows of the explorer's tables, with names that people may see. */
final class ViewRows {
  private final Queries run;
  private final ProfileIndex profiles;
  private final Refs refs;

  record Named(String id, String ref) {}

  /** {@code lead} is null for a customer who is none. */
  record Person(
      String id,
      String ref,
      boolean flagged,
      @Nullable Lead lead,
      List<Integer> rings,
      List<String> totals) {}

  record Lead(
      int rank,
      double score,
      boolean isNew,
      long community,
      String via,
      @Nullable Named nearestCase) {}

  record Tie(Named customer, Named other, double probability, List<Ties.Cause> causes) {}

  /** {@code reviewed} counts the members on whom a verdict stands. */
  record Ring(
      int id,
      double score,
      int size,
      int flagged,
      String reasons,
      List<String> totals,
      @Nullable Integer previousSize,
      long reviewed) {}

  /** {@code news} is null without a previous run. */
  record Community(
      long id,
      int size,
      long edges,
      int diameter,
      double centralization,
      boolean exact,
      String links,
      String keys,
      String pattern,
      int flagged,
      double surprise,
      List<String> totals,
      @Nullable String news) {}

  record Decided(
      String time, String verdict, Named customer, @Nullable Named other, String note, String by) {}

  ViewRows(Queries run, Refs refs) {
    this.run = run;
    this.profiles = requireNonNull(run.profiles);
    this.refs = refs;
  }

  Named named(int customer) throws IOException {
    return new Named(Picture.name(run.names.label(customer)), refs.of(customer));
  }

  Person person(int customer) throws IOException {
    return person(customer, profiles.lead(run.names.id(customer)));
  }

  Person person(int customer, ProfileIndex.@Nullable Lead lead) throws IOException {
    Named name = named(customer);
    return new Person(
        name.id,
        name.ref,
        run.network.isKnownCase(customer),
        lead == null ? null : lead(lead.rank(), lead.row()),
        Lists.transform(profiles.ringsOf(run.names.id(customer)), RingProfile::getRing),
        run.network.totals(customer).cells());
  }

  private Lead lead(int rank, LeadProfile row) throws IOException {
    return new Lead(
        rank,
        row.getScore(),
        row.getIsNew(),
        row.getCommunity(),
        row.getVia().toString(),
        row.getNearestCase().length() == 0
            ? null
            : named(run.names.withId(row.getNearestCase().toString())));
  }

  List<Person> persons(Iterable<Integer> customers) throws IOException {
    List<Person> persons = new ArrayList<>();
    for (int customer : customers) {
      persons.add(person(customer));
    }
    return persons;
  }

  List<Tie> ties(List<Ties.Tie> ties) throws IOException {
    List<Tie> rows = new ArrayList<>();
    for (Ties.Tie tie : ties) {
      rows.add(new Tie(named(tie.customer()), named(tie.other()), tie.probability(), tie.causes()));
    }
    return rows;
  }

  static Ring ring(RingProfile ring, Set<String> reviewed) {
    return new Ring(
        ring.getRing(),
        ring.getScore(),
        ring.getMembers().size(),
        ring.getFlagged(),
        ring.getReasons().toString(),
        texts(ring.getMeasures()),
        ring.getPreviousSize(),
        ring.getMembers().stream().filter(id -> reviewed.contains(id.toString())).count());
  }

  Community community(CommunityProfile row, boolean withNews) throws IOException {
    return new Community(
        row.getCommunity(),
        row.getSize(),
        row.getEdges(),
        row.getDiameter(),
        row.getDegreeCentralization(),
        row.getExact(),
        row.getMainLinks().toString(),
        Role.mainKeys(row),
        row.getPattern().toString(),
        row.getFlagged(),
        row.getFlagSurprise(),
        texts(row.getMeasures()),
        withNews ? news((int) row.getCommunity()).toString() : null);
  }

  CommunityNews news(int community) throws IOException {
    CommunityNews news = new CommunityNews(community);
    profiles.readChanges(community, news::add);
    return news;
  }

  List<Decided> verdicts(Iterable<Verdict> verdicts, StandingVerdicts standing) throws IOException {
    List<Decided> rows = new ArrayList<>();
    for (Verdict verdict : verdicts) {
      List<Named> parties = new ArrayList<>();
      for (Verdict.Party party : verdict.parties()) {
        Integer customer = standing.customerOf(party);
        // One who is no customer of this run has no address, and their id may be a person code.
        parties.add(
            customer == null
                ? new Named(Masking.mask(party.id()) + " (not in this run)", "")
                : named(customer));
      }
      rows.add(
          new Decided(
              verdict.time().toString(),
              verdict.kind().label(),
              parties.get(0),
              parties.size() > 1 ? parties.get(1) : null,
              verdict.note(),
              verdict.by()));
    }
    return rows;
  }

  private static List<String> texts(List<CharSequence> cells) {
    return cells.stream().map(CharSequence::toString).toList();
  }
}
