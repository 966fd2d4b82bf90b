package kith.cli.command;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import kith.cli.options.LinkOptions;
import kith.cli.pipeline.ClosingSummary;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.link.LinkStage;
import kith.link.clean.Cleaning;
import kith.link.counts.LeftOut;
import kith.link.counts.LinkReport;
import kith.link.counts.MatchReport;
import kith.link.match.compare.AgreementLevel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "A dry run of the link stage: rows, missing values, key sizes, edges and memory.")
public final class InspectCommand implements KithCommand {
  /**
   * A key is suspect if it has this many holders, and this many times those of the usual shared
   * key.
   */
  private static final int SUSPECT_HOLDERS = 20;

  private static final int SUSPECT_FACTOR = 10;
  private static final int KEYS_SHOWN = 5;

  // Enough for label propagation on the benchmark's workloads; see docs/performance.md.
  private static final long BASE_MEGABYTES = 300;
  private static final long BYTES_PER_CUSTOMER = 100;
  private static final long BYTES_PER_EDGE = 150;

  private static final long BYTES_PER_GROUP = 600;

  @Mixin private LinkOptions input = new LinkOptions();

  @Override
  public void run(Terminal terminal) throws IOException {
    LinkStage linker = new LinkStage(terminal.conf(), input.read(terminal.conf()));
    LinkReport report;
    ImmutableTable<String, Cleaning, Long> joined;
    try (Session session = Session.reading(terminal)) {
      session.display().start("inspect");
      report =
          session.guarded(() -> linker.inspect(session.jobs(), session.jobs().newScratchFolder()));
      joined = session.guarded(() -> linker.tryCleanings(session.jobs()));
    }
    PrintWriter out = terminal.out();
    out.println();
    report.tables().forEach((name, rows) -> out.println("Table " + name + ": " + describe(rows)));
    if (report.records().rows() > 0) {
      out.println("Customer records: " + describe(report.records()));
    }
    if (!report.missingWords().isEmpty()) {
      out.println(ClosingSummary.missingWords(report));
    }
    if (!report.busiestPersons().isEmpty()) {
      TextTable persons = new TextTable().row("  persons with the most records", "records");
      report
          .busiestPersons()
          .forEach(person ->
              persons.row(
                  "  " + person.label(),
                  person.records(),
                  person.records() >= SUSPECT_HOLDERS ? "likely a placeholder" : ""));
      persons.print(out);
    }
    report.matches().forEach((name, match) -> printMatch(out, name, match));
    report
        .attributes()
        .forEach((name, attribute) ->
            out.println("Attribute " + name + ": " + describe(attribute.rows())));
    report
        .links()
        .forEach((name, link) -> {
          printLink(out, name, link);
          joined
              .row(name)
              .forEach((cleaning, keys) ->
                  out.println(
                      "  'clean: "
                          + cleaning.label()
                          + "' would join "
                          + TextTable.format(keys)
                          + " of its keys to another"));
        });
    out.println();
    long bytes =
        BYTES_PER_CUSTOMER * report.customers()
            + BYTES_PER_EDGE * report.ordinaryEdges()
            + BYTES_PER_GROUP * report.groups();
    new TextTable()
        .row("customers", report.customers())
        .row("edges", report.edges())
        .row("edges stored one by one", report.ordinaryEdges())
        .row("groups under big keys", report.groups())
        .row("heap on one machine, about (MB)", BASE_MEGABYTES + (bytes >> 20))
        .print(out);
  }

  private static String describe(LinkReport.Rows rows) {
    return TextTable.format(rows.rows())
        + " rows"
        + (rows.leftOut().isEmpty() ? "" : "; left out: " + ClosingSummary.list(rows.leftOut()));
  }

  private static void printMatch(PrintWriter out, String name, MatchReport match) {
    out.println(ClosingSummary.matching(name, match));
    TextTable fields =
        new TextTable().row("  field", "rows without it", "bits if the same", "bits if different");
    for (MatchReport.Field field : match.fields()) {
      fields.row(
          "  " + field.name(),
          field.missing(),
          bits(field, AgreementLevel.SAME),
          bits(field, AgreementLevel.DIFFERENT));
    }
    fields.print(out);
  }

  private static Object bits(MatchReport.Field field, AgreementLevel level) {
    Double bits = field.weights().get(level.words());
    return bits == null ? "" : Math.round(bits);
  }

  private static void printLink(PrintWriter out, String name, LinkReport.OfLink link) {
    out.println();
    out.println("Link " + name + ": " + describe(link.rows()));
    if (2 * link.rows().leftOut().getOrDefault(LeftOut.UNKNOWN_CUSTOMER.label(), 0L)
        > link.rows().rows()) {
      out.println(
          "  Most rows name no known customer. Is it the right column, with its leading zeros?");
    }
    LinkReport.Keys keys = link.keys();
    if (keys.largest().isEmpty()) {
      out.println("  " + TextTable.format(keys.pairs()) + " pairs");
      return;
    }
    out.println(
        "  "
            + TextTable.format(keys.distinct())
            + " keys, "
            + TextTable.format(keys.shared())
            + " of them shared, join "
            + TextTable.format(keys.pairs())
            + " pairs; "
            + TextTable.format(keys.discounted())
            + " discounted, "
            + TextTable.format(keys.dropped())
            + " dropped");
    List<Object> holders = Lists.newArrayList("  holders, up to");
    IntStream.range(0, keys.bySize().size()).forEach(power -> holders.add(1L << power));
    new TextTable()
        .row(holders)
        .row(ImmutableList.builder().add("  keys").addAll(keys.bySize()).build())
        .print(out);
    TextTable largest = new TextTable().row("  largest keys", "holders", "p");
    long usual = usualHolders(keys);
    keys.largest().stream()
        .limit(KEYS_SHOWN)
        .forEach(key ->
            largest.row(
                "  " + key.label(),
                key.holders(),
                key.probability(),
                (key.probability() == 0 && link.probability() > 0)
                        || key.holders() >= Math.max(SUSPECT_HOLDERS, SUSPECT_FACTOR * usual)
                    ? "likely a placeholder or an office"
                    : ""));
    largest.print(out);
  }

  /** The median shared key's holders, rounded up to a power of two. */
  private static long usualHolders(LinkReport.Keys keys) {
    long seen = 0;
    int power = 0;
    while (2 * seen < keys.shared()) {
      seen += keys.bySize().get(++power);
    }
    return keys.shared() < 3 ? 2 : 1L << power;
  }
}
