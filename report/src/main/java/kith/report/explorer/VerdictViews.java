package kith.report.explorer;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.Figures;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.mapreduce.task.Failures;
import kith.profile.query.CustomerNames;
import kith.profile.query.Queries;
import kith.report.verdict.StandingVerdicts;
import kith.report.verdict.Verdict;
import kith.report.verdict.Verdicts;

/** Shows the verdicts that bear on a view, and takes new ones. */
final class VerdictViews {
  private static final int MOST_NOTE = 10_000;

  private final Queries run;
  private final Refs refs;
  private final ViewRows rows;
  private final Verdicts verdicts;

  /** The customer of each name that a verdict has given. */
  private final Map<String, Integer> named = new HashMap<>();

  VerdictViews(Queries run, Refs refs, ViewRows rows, Verdicts verdicts) {
    this.run = run;
    this.refs = refs;
    this.rows = rows;
    this.verdicts = verdicts;
  }

  String folder() {
    return Locations.show(verdicts.folder());
  }

  private StandingVerdicts standing(List<Verdict> all) throws IOException {
    for (String name : all.stream().flatMap(Verdict::names).toList()) {
      if (!named.containsKey(name)) {
        named.put(name, run.names.withIdOrRecord(name));
      }
    }
    return new StandingVerdicts(
        all, Maps.filterValues(named, customer -> customer != CustomerNames.NOBODY));
  }

  /** The ids of the customers on whom a verdict stands. */
  Set<String> reviewed() throws IOException {
    Set<String> ids = new HashSet<>();
    for (Set<Integer> subject : standing(verdicts.read()).bySubject().keySet()) {
      if (subject.size() == 1) {
        ids.add(run.names.id(Collections.min(subject)));
      }
    }
    return ids;
  }

  /**
   * The standing verdicts on these customers and their ties; with {@code within}, only on ties
   * among them.
   */
  List<ViewRows.Decided> on(Iterable<Integer> customers, boolean within) throws IOException {
    Set<Integer> wanted = ImmutableSet.copyOf(customers);
    StandingVerdicts standing = standing(verdicts.read());
    return rows.verdicts(
        Maps.filterKeys(
                standing.bySubject(),
                subject ->
                    within ? wanted.containsAll(subject) : !Collections.disjoint(wanted, subject))
            .values(),
        standing);
  }

  Object history(int from) throws IOException {
    List<Verdict> all = verdicts.read();
    return Map.of(
        "history",
        rows.verdicts(
            Iterables.limit(Iterables.skip(Lists.reverse(all), from), Desk.PAGE), standing(all)),
        "count",
        all.size(),
        "page",
        Desk.PAGE);
  }

  Object decide(Request request) throws IOException {
    Verdict.Kind kind = Verdict.Kind.of(request.text("verdict"));
    boolean isTie = !request.text("other").isEmpty();
    Set<Verdict.Party> parties = new LinkedHashSet<>();
    for (String end : isTie ? List.of("customer", "other") : List.of("customer")) {
      int customer = refs.customer(request.text(end));
      parties.add(new Verdict.Party(run.names.id(customer), run.network.records(customer).get(0)));
    }
    InputException.require(!isTie || parties.size() == 2, "a tie needs two customers");
    InputException.require(
        !isTie || kind != Verdict.Kind.CONFIRMED, "a case is one customer, and not a tie");
    InputException.require(
        request.text("note").length() <= MOST_NOTE,
        "a note takes up to " + Figures.grouped(MOST_NOTE) + " characters");
    try {
      verdicts.add(kind, ImmutableList.copyOf(parties), request.text("note").strip());
    } catch (IOException e) {
      throw new InputException(
          "the verdict was not saved: cannot write to "
              + folder()
              + " ("
              + Failures.describe(e)
              + "). `kith serve --verdicts FOLDER` names another place");
    }
    return Map.of();
  }
}
