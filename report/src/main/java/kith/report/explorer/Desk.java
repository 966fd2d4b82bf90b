package kith.report.explorer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.InputException;
import kith.core.Work;
import kith.core.avro.CommunityProfile;
import kith.core.avro.MemberProfile;
import kith.core.avro.RingProfile;
import kith.core.storage.JsonFiles;
import kith.link.counts.LinkReport;
import kith.link.keys.KeySearch;
import kith.link.model.Matching;
import kith.profile.digest.Picture;
import kith.profile.history.CommunityNews;
import kith.profile.index.ProfileIndex;
import kith.profile.query.Queries;
import kith.profile.query.Ties;
import kith.report.Headline;
import kith.report.MatchLines;
import kith.report.verdict.Verdicts;

/** Each view of one run, as what its page needs. It serves one thread at a time. */
public final class Desk {
  static final int PAGE = 50;
  private static final int TIES = 25;
  private static final int REHEARSALS = 3;
  private static final int MOST_EXPANSIONS = 40;

  private final Headline headline;
  private final LinkReport link;
  private final Queries run;
  private final ProfileIndex profiles;
  private final VerdictViews verdicts;
  private final Refs refs;
  private final ViewRows rows;
  private final Search search;

  /** {@code networkId} is new each time that the network is linked. */
  public Desk(
      Headline headline,
      LinkReport link,
      String networkId,
      Queries run,
      Work<KeySearch> keys,
      Verdicts verdicts) {
    this.headline = headline;
    this.link = link;
    this.run = run;
    this.profiles = requireNonNull(run.profiles);
    refs = new Refs(run, networkId.substring(0, 6));
    rows = new ViewRows(run, refs);
    search = new Search(run, refs, keys);
    this.verdicts = new VerdictViews(run, refs, rows, verdicts);
  }

  Object view(String name, Request request) throws IOException {
    return switch (name) {
      case "run" -> Map.of("run", headline, "verdict_folder", verdicts.folder());
      case "rings" -> rings();
      case "ring" -> ring(request.number("id"));
      case "leads" -> leads(request.number("from"));
      case "communities" -> communities();
      case "community" -> community(request.number("id"), request.number("from"));
      case "customer" -> customer(refs.customer(request.text("id")));
      case "key" -> key(refs.key(request.text("id")), request.number("from"));
      case "graph" -> graph(request.parameters().get("open"));
      case "path" -> path(request.text("id"), request.text("to"));
      case "verdicts" -> verdicts.history(request.number("from"));
      default -> throw new InputException("there is no such view");
    };
  }

  /** These come as forms, so that no address holds a key or a note. */
  Object act(String name, Request request) throws IOException {
    return switch (name) {
      case "search" -> search.find(request.text("text"));
      case "verdict" -> verdicts.decide(request);
      default -> throw new InputException("there is no such action");
    };
  }

  /**
   * Asks for each kind of view, so that no lookup waits for the table of groups, or for its code to
   * be compiled.
   */
  public void prepare() throws IOException {
    for (int id : Iterables.limit(Ints.asList(profiles.notableCommunities()), 1)) {
      JsonFiles.ONE_LINE.writeValueAsString(List.of(community(id, 0), leads(0)));
      for (String member : new ShownMembers(profiles, id, 0, REHEARSALS).page()) {
        int customer = run.names.withId(member);
        JsonFiles.ONE_LINE.writeValueAsString(
            List.of(
                search.find(member), customer(customer), graph(List.of("c" + refs.of(customer)))));
      }
    }
  }

  private Object rings() throws IOException {
    Set<String> reviewed = verdicts.reviewed();
    return Map.of(
        "rings", Lists.transform(profiles.rings(), ring -> ViewRows.ring(ring, reviewed)));
  }

  private Map<String, Object> ring(int id) throws IOException {
    RingProfile ring =
        profiles.rings().stream()
            .filter(each -> each.getRing() == id)
            .findFirst()
            .orElseThrow(() -> new InputException("this run has no ring " + id));
    Drawing drawing = new Drawing(run, refs);
    Multimap<String, Integer> byLabel = TreeMultimap.create();
    for (CharSequence member : ring.getMembers()) {
      int customer = run.names.withId(member.toString());
      byLabel.put(run.names.label(customer), customer);
    }
    byLabel.values().forEach(drawing::add);
    return Map.of(
        "ring",
        ViewRows.ring(ring, verdicts.reviewed()),
        "members",
        rows.persons(drawing.customers()),
        "picture",
        drawing.toPicture(),
        "verdicts",
        verdicts.on(drawing.customers(), true));
  }

  /** A ring's view, less whatever names somebody outside it or leads back to the run. */
  Object caseFile(int id) throws IOException {
    ObjectNode file = JsonFiles.MAPPER.valueToTree(ring(id));
    for (String field : List.of("nearest_case", "via", "ref")) {
      file.findParents(field).forEach(parent -> ((ObjectNode) parent).remove(field));
    }
    return file.putPOJO(
            "run",
            Map.of(
                "name",
                headline.name(),
                "links",
                headline.links(),
                "measures",
                headline.measures(),
                "has_flags",
                headline.hasFlags()))
        .put("saved", Instant.now().toString());
  }

  private Object leads(int from) throws IOException {
    List<Integer> customers = new ArrayList<>();
    List<ViewRows.Person> leads = new ArrayList<>();
    for (ProfileIndex.Lead lead : profiles.leads(from + 1, PAGE)) {
      int customer = run.names.withId(lead.row().getCustomer().toString());
      customers.add(customer);
      leads.add(rows.person(customer, lead));
    }
    return Map.of("members", leads, "verdicts", verdicts.on(customers, false), "page", PAGE);
  }

  private Object communities() throws IOException {
    List<ViewRows.Community> found = new ArrayList<>();
    for (int id : profiles.notableCommunities()) {
      found.add(
          rows.community(
              requireNonNull(profiles.community(id)), headline.profile().changes() != null));
    }
    return Map.of("communities", found);
  }

  private Object community(int id, int from) throws IOException {
    CommunityProfile whole = profiles.community(id);
    if (whole == null) {
      CommunityNews news = rows.news(id);
      throw new InputException(
          "this run has no community "
              + id
              + (news.isEmpty() ? "" : ". Since the previous run: " + news));
    }
    ShownMembers members = new ShownMembers(profiles, id, from, PAGE);
    Drawing drawing = new Drawing(run, refs);
    for (MemberProfile member : members.drawn()) {
      drawing.add(
          run.names.withId(member.getCustomer().toString()),
          new Picture.Centrality(
              member.getDegree(),
              (float) member.getWeightedDegree(),
              (float) member.getBetweenness(),
              (float) member.getCloseness()));
    }
    List<Integer> listed = new ArrayList<>();
    for (String member : members.page()) {
      listed.add(run.names.withId(member));
    }
    return Map.of(
        "community",
        rows.community(whole, headline.profile().changes() != null),
        "picture",
        drawing.toPicture(),
        "members",
        rows.persons(listed),
        "page",
        PAGE,
        "verdicts",
        verdicts.on(Iterables.concat(drawing.customers(), listed), false));
  }

  private Object customer(int customer) throws IOException {
    String id = run.names.id(customer);
    Ties.Strongest strongest = run.ties.strongest(customer, TIES);
    Drawing drawing = new Drawing(run, refs);
    return ImmutableMap.builder()
        .put("person", rows.person(customer))
        .put("records", run.recordLabels(customer, PAGE))
        .put("record_count", run.network.records(customer).size())
        .put("matched", link.matches().containsKey(Matching.OF_CUSTOMERS))
        .put("roles", run.roles(customer))
        .put("attributes", run.network.attributes(customer).asMap())
        .put(
            "keys",
            Lists.transform(
                run.keys.of(customer).keys(),
                key -> drawing.describe(key, customer, ImmutableList.of())))
        .put("neighbours", strongest.neighbours())
        .put("ties", rows.ties(strongest.ties()))
        .put(
            "changes",
            Lists.transform(
                profiles.changesOf(id),
                row ->
                    Map.of(
                        "change",
                        row.getChange().toString(),
                        "community",
                        row.getCommunity(),
                        "previous",
                        row.getPrevious())))
        .put("verdicts", verdicts.on(List.of(customer), false))
        .buildOrThrow();
  }

  private Object key(Refs.Holding holding, int from) throws IOException {
    List<Integer> holders =
        Ints.asList(run.keys.holders(holding.customer(), holding.key(), from, PAGE));
    return Map.of(
        "key",
        new Drawing(run, refs).describe(holding.key(), holding.customer(), ImmutableList.of()),
        "members",
        rows.persons(holders),
        "page",
        PAGE,
        "verdicts",
        verdicts.on(holders, false));
  }

  /** Each step is a letter, c for a customer or k for a key, and its ref. */
  private Object graph(List<String> steps) throws IOException {
    InputException.require(
        steps.size() <= MOST_EXPANSIONS,
        "a picture takes " + MOST_EXPANSIONS + " expansions; open a customer to start another");
    Drawing drawing = new Drawing(run, refs);
    for (String step : steps) {
      InputException.require(step.length() > 1, "the address is malformed");
      if (step.charAt(0) == 'k') {
        drawing.expand(refs.key(step.substring(1)));
      } else {
        drawing.expand(refs.customer(step.substring(1)));
      }
    }
    return Map.of(
        "picture",
        drawing.toPicture(),
        "neighbours_left_out",
        drawing.neighboursLeftOut(),
        "verdicts",
        verdicts.on(drawing.customers(), true));
  }

  private Object path(String from, String to) throws IOException {
    int first = refs.customer(from);
    int second = refs.customer(to);
    List<List<String>> matches =
        Lists.transform(
            from.equals(to)
                ? List.of()
                : first == second ? run.matches(from, to) : run.matches(first, second),
            match -> MatchLines.of(match, link));
    ImmutableMap.Builder<String, Object> view =
        ImmutableMap.<String, Object>builder()
            .put("ends", List.of(rows.named(first), rows.named(second)))
            .put("matches", matches);
    if (first == second) {
      return view.buildOrThrow();
    }
    Queries.Connection connection = run.between(first, second);
    Drawing drawing = new Drawing(run, refs);
    drawing.add(first);
    connection.path().stream()
        .limit(Picture.MOST_MARKED)
        .forEach(step -> drawing.add(step.other()));
    drawing.add(second);
    return view.put(
            "direct",
            rows.ties(
                connection.direct().causes().isEmpty() ? List.of() : List.of(connection.direct())))
        .put("kept", run.ties.isKept(connection.direct().probability()))
        .put("path", rows.ties(connection.path()))
        .put(
            "dropped",
            Lists.transform(
                connection.dropped(), key -> drawing.describe(key, first, ImmutableList.of())))
        .put("picture", drawing.toPicture())
        .put("verdicts", verdicts.on(drawing.customers(), true))
        .buildOrThrow();
  }
}
