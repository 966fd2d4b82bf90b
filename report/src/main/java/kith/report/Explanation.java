package kith.report;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.Figures;
import kith.link.counts.LinkReport;
import kith.profile.query.HeldKey;
import kith.profile.query.MatchReasons;
import kith.profile.query.Queries;
import kith.profile.query.Role;
import kith.profile.query.Ties;
import org.jspecify.annotations.Nullable;

/** The lines that {@code explain} prints. */
public final class Explanation {
  private static final int STRONGEST = 10;
  private static final int RECORDS_SHOWN = 20;

  /** Of each link in a list. Two customers' own link has all its causes. */
  private static final int CAUSES_SHOWN = 10;

  private final Queries run;
  private final List<String> lines = new ArrayList<>();

  private Explanation(Queries run) {
    this.run = run;
  }

  /**
   * {@code otherName} is null to explain one customer. With {@code byRecord} a name is a record's
   * id before it is a person code.
   */
  public static List<String> of(
      Queries run,
      LinkReport link,
      double minProbability,
      String name,
      @Nullable String otherName,
      boolean byRecord)
      throws IOException {
    Explanation text = new Explanation(run);
    int first = run.names.find(name, byRecord);
    int second = otherName == null ? first : run.names.find(otherName, byRecord);
    if (!byRecord
        && (run.names.isAmbiguous(name)
            || (otherName != null && run.names.isAmbiguous(otherName)))) {
      text.lines.add(
          "A name was taken for a person code, and is also another customer's record id; --record asks for that one.");
    }
    for (int customer : ImmutableSet.of(first, second)) {
      text.addRoles(customer);
    }
    if (first == second) {
      text.addRecords(first);
    }
    if (otherName != null && !otherName.equals(name)) {
      for (MatchReasons.Match match :
          first == second ? run.matches(name, otherName) : run.matches(first, second)) {
        text.lines.add("");
        text.lines.addAll(MatchLines.of(match, link));
      }
    }
    text.lines.add("");
    if (first == second) {
      text.addNeighbours(first);
    } else {
      text.addConnection(run.between(first, second), minProbability);
    }
    return text.lines;
  }

  private void addRoles(int customer) throws IOException {
    List<Role> roles = run.roles(customer);
    String name = run.names.label(customer);
    if (roles.isEmpty() && run.profiles != null) {
      lines.add(name + " is in no community.");
    }
    for (Role role : roles) {
      lines.add(
          name
              + (run.network.isKnownCase(customer) ? " (flagged)" : "")
              + " is in community "
              + role.community()
              + " of "
              + Figures.counted(role.size(), "member")
              + ": "
              + role.place()
              + ".");
      lines.add(
          "  degree "
              + Figures.grouped(role.degree())
              + ", betweenness "
              + Figures.significant(role.betweenness(), 4)
              + ", closeness "
              + Figures.significant(role.closeness(), 4)
              + (role.exact() ? "" : " (sampled)"));
      if (!role.keys().isEmpty()) {
        lines.add("  the community's main keys: " + role.keys());
      }
      if (!role.pattern().isEmpty()) {
        lines.add("  the community's pattern: " + role.pattern());
      }
    }
  }

  private void addRecords(int customer) throws IOException {
    int count = run.network.records(customer).size();
    if (count > 1) {
      lines.add(
          run.names.label(customer)
              + " has "
              + Figures.counted(count, "record")
              + ": "
              + String.join(", ", run.recordLabels(customer, RECORDS_SHOWN))
              + (count > RECORDS_SHOWN ? ", and more in records.csv." : "."));
    }
  }

  private void addNeighbours(int customer) throws IOException {
    Ties.Strongest strongest = run.ties.strongest(customer, STRONGEST);
    lines.add(
        strongest.neighbours() == 0
            ? "No links."
            : "The strongest "
                + strongest.ties().size()
                + " of "
                + Figures.counted(strongest.neighbours(), "link")
                + ":");
    addTies(strongest.ties(), CAUSES_SHOWN);
    addDropped("These keys count for nothing:", run.droppedKeys(customer));
  }

  private void addConnection(Queries.Connection connection, double least) throws IOException {
    Ties.Tie direct = connection.direct();
    if (!direct.causes().isEmpty()) {
      lines.add("They are linked directly:");
      addTies(List.of(direct), Integer.MAX_VALUE);
    } else if (connection.dropped().isEmpty()) {
      lines.add("They share nothing directly that a link counts.");
    }
    addDropped("They share these keys, which were dropped:", connection.dropped());
    if (run.ties.isKept(direct.probability())) {
      return;
    }
    if (!direct.causes().isEmpty()) {
      lines.add("That is below the run's --min-probability of " + Figures.probability(least) + ".");
    }
    lines.add(
        connection.path().isEmpty()
            ? "No path connects them."
            : "The strongest path has "
                + connection.path().size()
                + " steps, whose product is "
                + Figures.probability(
                    connection.path().stream()
                        .mapToDouble(Ties.Tie::probability)
                        .reduce(1, (a, b) -> a * b))
                + ":");
    addTies(connection.path(), CAUSES_SHOWN);
  }

  private void addDropped(String title, List<HeldKey> keys) {
    if (!keys.isEmpty()) {
      lines.add(title);
    }
    for (HeldKey key : keys) {
      lines.add(
          "      "
              + run.network.network().links().get(key.link())
              + " "
              + key.label()
              + ", "
              + Figures.counted(key.holders(), "holder")
              + ": "
              + key.dropped());
    }
  }

  private void addTies(List<Ties.Tie> ties, int mostCauses) throws IOException {
    for (Ties.Tie tie : ties) {
      lines.add(
          "  "
              + run.names.label(tie.customer())
              + " - "
              + run.names.label(tie.other())
              + "  p = "
              + Figures.probability(tie.probability()));
      for (Ties.Cause cause : Iterables.limit(tie.causes(), mostCauses)) {
        lines.add(
            "      "
                + cause.link()
                + (cause.label().isEmpty()
                    ? ""
                    : " " + cause.label() + ", " + Figures.counted(cause.holders(), "holder"))
                + ": "
                + Figures.probability(cause.probability()));
      }
      if (tie.causes().size() > mostCauses) {
        lines.add(
            "      and "
                + Figures.grouped(tie.causes().size() - mostCauses)
                + " more; `explain` of these two lists them all");
      }
    }
  }
}
