package kith.cli.command;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kith.cli.folder.Destination;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.pipeline.ClosingSummary;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.storage.Locations;
import kith.profile.evaluation.Evaluation;
import kith.profile.quality.Agreement;
import kith.report.Distributions;
import kith.report.Headline;
import kith.report.Page;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Puts runs side by side: their numbers, distributions and agreement.")
public final class CompareCommand implements KithCommand {
  @Parameters(arity = "2..*", paramLabel = "DIR", description = "A finished run's folder.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "FILE",
      description = "Also write a page with the distributions overlaid.")
  private @Nullable Path to;

  @Option(names = "--overwrite", description = "Replace that page.")
  private boolean overwrite;

  @Option(names = "--brief", description = "Print only the first table.")
  private boolean brief;

  @Override
  public void run(Terminal terminal) throws IOException {
    Destination page = to == null ? null : new Destination(terminal.conf(), to, overwrite);
    boolean distinct = folders.stream().map(Path::getName).distinct().count() == folders.size();
    List<String> names =
        Lists.transform(folders, folder -> distinct ? folder.getName() : Locations.show(folder));
    List<Results> runs = new ArrayList<>();
    for (Path folder : folders) {
      runs.add(new RunFolder(terminal.conf(), folder).results(Stage.PROFILE));
    }
    List<Distributions> distributions =
        runs.stream().map(run -> Distributions.of(run.communities(), run.profileReport())).toList();
    List<List<List<Object>>> tables =
        new ArrayList<>(
            List.of(table("", names, runs.stream().map(ClosingSummary::figures).toList())));
    if (!brief) {
      tables.add(agreement(terminal, names, runs));
    }
    if (page != null) {
      List<Headline> headlines = new ArrayList<>();
      for (int i = 0; i < runs.size(); i++) {
        headlines.add(
            ClosingSummary.headline(
                new RunFolder(terminal.conf(), folders.get(i)),
                runs.get(i),
                Map.of(),
                runs.get(i).profileReport()));
      }
      // A run's first rings and leads name customers, whom this page has no need of.
      List<Map<String, Object>> settings =
          Lists.transform(
              headlines,
              run ->
                  ImmutableMap.of(
                      "settings",
                      run.settings(),
                      "algorithm",
                      run.algorithm(),
                      "why_none",
                      Strings.nullToEmpty(run.whyNone())));
      page.create((fs, draft) ->
          Page.COMPARISON.write(
              ImmutableMap.of(
                  "names",
                  names,
                  "runs",
                  settings,
                  "tables",
                  tables,
                  "distributions",
                  distributions),
              terminal.conf(),
              draft));
    }
    if (!brief) {
      tables.add(
          table(
              "communities of size", names, Lists.transform(distributions, Distributions::sizes)));
      tables.add(
          table(
              "members by norm degree",
              names,
              Lists.transform(distributions, Distributions::normDegrees)));
      tables.add(
          table(
              "communities by centralization",
              names,
              Lists.transform(distributions, Distributions::centralizations)));
    }
    for (List<List<Object>> rows : tables) {
      TextTable table = new TextTable();
      rows.forEach(table::row);
      terminal.out().println();
      table.print(terminal.out());
    }
  }

  /** A column for each run. Rows keep the order of the run that has the most. */
  private static List<List<Object>> table(
      String title, List<String> names, List<? extends Map<String, ?>> columns) {
    List<List<Object>> rows = new ArrayList<>();
    rows.add(ImmutableList.builder().add(title).addAll(names).build());
    for (String label : Collections.max(columns, Comparator.comparingInt(Map::size)).keySet()) {
      rows.add(
          Stream.concat(
                  Stream.of(label),
                  columns.stream()
                      .map(column -> Objects.<Object>requireNonNullElse(column.get(label), 0)))
              .toList());
    }
    return rows;
  }

  private static List<List<Object>> agreement(
      Terminal terminal, List<String> names, List<Results> runs) throws IOException {
    List<List<Object>> rows =
        new ArrayList<>(
            List.of(List.of("agreement", "omega", "nmi", "pairwise f1", "customers in both")));
    try (Session session = Session.reading(terminal)) {
      session.display().start("compare");
      for (int i = 0; i < runs.size(); i++) {
        for (int j = i + 1; j < runs.size(); j++) {
          Results base = runs.get(i);
          Results other = runs.get(j);
          Agreement found =
              session.guarded(() ->
                  Evaluation.agreement(
                      session.jobs(),
                      base.network(),
                      base.communities(),
                      other.network(),
                      other.communities()));
          rows.add(
              List.of(
                  names.get(i) + " and " + names.get(j),
                  found.omega(),
                  found.nmi(),
                  found.f1(),
                  found.customers()));
        }
      }
    }
    return rows;
  }
}
