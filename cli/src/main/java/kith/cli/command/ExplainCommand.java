package kith.cli.command;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.network.Probability;
import kith.profile.query.EdgeReasons;
import kith.profile.query.ExplainQuery;
import kith.profile.query.MatchReasons;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Says where a customer stands, or why two are connected.")
public final class ExplainCommand implements KithCommand {
  private static final int RECORDS_SHOWN = 20;

  @Parameters(index = "0", paramLabel = "DIR", description = "A run's folder.")
  private @Nullable Path folder;

  @Parameters(
      index = "1",
      paramLabel = "CUSTOMER",
      description = "A customer, as members.csv or the report names it, or a record's id.")
  private String customer = "";

  @Parameters(index = "2", arity = "0..1", paramLabel = "OTHER")
  private @Nullable String other;

  @Option(
      names = "--record",
      description = "Take a name for a record's id, even if it is also somebody's person code.")
  private boolean byRecord;

  @Override
  public void run(Terminal terminal) throws IOException {
    Results results = new RunFolder(terminal.conf(), requireNonNull(folder)).results(Stage.LINK);
    ExplainQuery question =
        new ExplainQuery(
            results.network(),
            results.minProbability(),
            results.profiles() == null ? null : results.profileFiles(),
            customer,
            other,
            byRecord);
    ExplainQuery.Answer answer;
    try (Session session = Session.reading(terminal)) {
      session.display().start("explain");
      answer =
          session.guarded(
              () ->
                  session
                      .jobs()
                      .ask(
                          "looking through the network",
                          List.of(),
                          question,
                          ExplainQuery.Answer.class));
    }
    List<String> lines = new ArrayList<>();
    if (answer.ambiguous()) {
      lines.add(
          "A name was taken for a person code, and is also another customer's record id; --record asks for that one.");
    }
    for (String id : answer.customers()) {
      List<ExplainQuery.Role> roles =
          answer.roles().stream().filter(role -> role.customer().equals(id)).toList();
      roles.forEach(role -> describe(role, lines));
      if (roles.isEmpty() && results.profiles() != null) {
        lines.add(id + " is in no community.");
      }
    }
    if (answer.records().size() > 1) {
      lines.add(
          answer.customers().get(0)
              + " has "
              + TextTable.format(answer.records().size())
              + " records: "
              + String.join(", ", Iterables.limit(answer.records(), RECORDS_SHOWN))
              + (answer.records().size() > RECORDS_SHOWN ? ", and more in records.csv." : "."));
    }
    for (MatchReasons.Match match : answer.matches()) {
      lines.add("");
      lines.addAll(
          MatchLines.of(
              match, requireNonNull(results.linkReport().matches().get(match.matching()))));
    }
    lines.add("");
    if (answer.customers().size() == 1) {
      lines.add(
          answer.neighbours() == 0
              ? "No links."
              : "The strongest "
                  + answer.ties().size()
                  + " of "
                  + TextTable.format(answer.neighbours())
                  + " links:");
      answer.ties().forEach(tie -> describe(tie, lines));
      describeDropped("These keys count for nothing:", answer, lines);
    } else {
      describePair(answer, results.minProbability(), lines);
    }
    lines.forEach(line -> terminal.out().println(TextTable.format(line)));
  }

  private static void describePair(ExplainQuery.Answer answer, double least, List<String> lines) {
    EdgeReasons.Tie direct = answer.ties().get(0);
    if (!direct.causes().isEmpty()) {
      lines.add("They are linked directly:");
      describe(direct, lines);
    } else if (answer.dropped().isEmpty()) {
      lines.add("They share nothing directly that a link counts.");
    }
    describeDropped("They share these keys, which were dropped:", answer, lines);
    if (Probability.kept(direct.probability(), least)) {
      return;
    }
    if (!direct.causes().isEmpty()) {
      lines.add("That is below the run's --min-probability of " + number(least) + ".");
    }
    lines.add(
        answer.path().isEmpty()
            ? "No path connects them."
            : "The strongest path has "
                + answer.path().size()
                + " steps, whose product is "
                + number(
                    answer.path().stream()
                        .mapToDouble(EdgeReasons.Tie::probability)
                        .reduce(1, (a, b) -> a * b))
                + ":");
    answer.path().forEach(tie -> describe(tie, lines));
  }

  private static void describeDropped(
      String title, ExplainQuery.Answer answer, List<String> lines) {
    if (!answer.dropped().isEmpty()) {
      lines.add(title);
    }
    for (EdgeReasons.Dropped key : answer.dropped()) {
      String why =
          switch (key.cause()) {
            case "ignored" -> "it is on the link's ignore list";
            case "form" -> "it looks made up, or is no private address or number";
            case "holders" -> "too many customers hold it";
            case "weight" -> "its weight is below the link's floor";
            default -> "the link's probability is 0";
          };
      lines.add(
          "      "
              + key.link()
              + " "
              + key.label()
              + ", "
              + TextTable.format(key.holders())
              + " holders: "
              + why);
    }
  }

  private static void describe(ExplainQuery.Role role, List<String> lines) {
    String place =
        role.betweenness() > 0 && role.moreBetween() < Math.max(1, role.size() / 10)
            ? "a main bridge, number " + (role.moreBetween() + 1) + " by betweenness"
            : role.degree() == role.size() - 1
                ? "linked to every other member"
                : 2 * role.degree() >= role.size() ? "in its core" : "on its fringe";
    lines.add(
        role.customer()
            + (role.flagged() ? " (flagged)" : "")
            + " is in community "
            + role.community()
            + " of "
            + TextTable.format(role.size())
            + " members: "
            + place
            + ".");
    lines.add(
        "  degree "
            + TextTable.format(role.degree())
            + ", betweenness "
            + TextTable.format(role.betweenness())
            + ", closeness "
            + TextTable.format(role.closeness())
            + (role.exact() ? "" : " (sampled)"));
    if (!role.keys().isEmpty()) {
      lines.add("  the community's main keys: " + role.keys());
    }
    if (!role.pattern().isEmpty()) {
      lines.add("  the community's pattern: " + role.pattern());
    }
  }

  private static void describe(EdgeReasons.Tie tie, List<String> lines) {
    lines.add("  " + tie.customer() + " - " + tie.other() + "  p = " + number(tie.probability()));
    tie.causes()
        .forEach(
            cause ->
                lines.add(
                    "      "
                        + cause.link()
                        + (cause.label().isEmpty()
                            ? ""
                            : " "
                                + cause.label()
                                + ", "
                                + TextTable.format(cause.holders())
                                + " holders")
                        + ": "
                        + number(cause.probability())));
  }

  static String number(double value) {
    return new BigDecimal(value).round(new MathContext(7)).stripTrailingZeros().toPlainString();
  }
}
