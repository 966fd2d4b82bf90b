// The explorer's views. Each takes the run and its address's parameters, and gives a title and its panels.
// biome-ignore-all lint/correctness/noUnusedVariables: explorer.js routes to them.
"use strict";

const heading = (title, badges, ...actions) =>
  element("div", "title", element("h1", "", title), element("span", "", badges), element("div", "actions", actions));
const linkButton = (href, text, className = "") =>
  Object.assign(anchor(href, text), { className: `button ${className}` });

const NO_SEARCH = "This run did not search for rings. That takes a config with `rings: {}` or `customers.flag`.";

function pages(view, parameters, page, shown, total) {
  const from = Number(parameters.get("from"));
  const to = (start) => address(view, { ...Object.fromEntries(parameters), from: start });
  return (
    total > page &&
    element(
      "div",
      "pages",
      from > 0 && linkButton(to(Math.max(0, from - page)), "Previous"),
      shown > 0 && from + page < total && linkButton(to(from + page), "Next", "next"),
      note(shown > 0 && `${format(from + 1)} to ${format(from + shown)} of ${format(total)}`),
    )
  );
}

function personsTable(run, { members, verdicts }, first = [], last = []) {
  return table(
    [
      ...first,
      ["Customer", (person) => person.id, nameOf],
      first.length === 0 && members.some((person) => person.flagged || person.lead) && statusColumn(),
      members.some((person) => person.rings.length > 0) && [
        "Ring",
        (person) => person.rings.join(),
        (person) => person.rings.map((id) => [idLink("ring", id), " "]),
      ],
      ...measureColumns(run),
      ...last,
      [
        "Verdict",
        (person) => verdictOn(verdicts, person)?.verdict ?? "",
        (person) => element("span", "number", verdictControls(verdicts, person)),
      ],
    ],
    members,
    "persons stack",
  );
}

const causeText = ({ link, label, holders, probability }) =>
  `${link}${label ? ` ${label}, ${counted(holders, "holder")}` : ""}: ${format(probability)}`;

/** With `fromOne`, all ties start at one customer, who is then left out. */
function tiesTable(ties, verdicts, fromOne) {
  return table(
    [
      !fromOne && ["From", (tie) => tie.customer.id, (tie) => nameOf(tie.customer)],
      [fromOne ? "Customer" : "To", (tie) => tie.other.id, (tie) => nameOf(tie.other)],
      ["Probability", (tie) => tie.probability],
      [
        "Because",
        (tie) => tie.causes.map(causeText).join(" "),
        (tie) => tie.causes.map((cause) => element("div", "", causeText(cause))),
      ],
      ["Verdict", () => "", (tie) => element("span", "number", verdictControls(verdicts, tie.customer, tie.other))],
    ],
    ties,
    "ties stack",
  );
}

/** A picture whose nodes lead to their own views. */
function linkedPicture(run, { picture, verdicts }, options) {
  return drawPicture(picture, run.links, {
    verdictOn: (member) => verdictOn(verdicts, member)?.verdict,
    hrefOf: (node, kind) => address(kind === "k" ? "key" : "customer", { id: node.ref }),
    ...options,
  });
}

/** A picture that grows at each click. The address holds the steps, so Back takes one back. */
async function growingPicture(run, view, parameters, start) {
  const steps = [start, ...parameters.getAll("open")];
  const graph = await ask(
    "graph",
    steps.map((step) => ["open", step]),
  );
  const isOpen = (node, kind) => (kind === "c" ? steps.includes(kind + node.ref) : node.shown.length >= node.holders);
  const opened = graph.picture.members.filter((member) => isOpen(member, "c"));
  const hrefOf = (node, kind) =>
    isOpen(node, kind)
      ? address(kind === "k" ? "key" : "customer", { id: node.ref })
      : address(view, [...parameters, ["open", kind + node.ref]]);
  return section(
    "Surroundings",
    note(
      "Click a customer or a key with a + to expand it; a second click on a customer opens them.",
      graph.neighbours_left_out > 0 &&
        `The strongest neighbours are drawn, and ${format(graph.neighbours_left_out)} others are not.`,
    ),
    linkedPicture(run, graph, { hrefOf, marked: opened.map((member) => member.id) }),
    steps.length > 1 && element("div", "pages", linkButton(address(view, { id: parameters.get("id") }), "Start again")),
  );
}

function ringsTable(run, rings) {
  const progress = [
    "Reviewed",
    (ring) => ring.reviewed / ring.size,
    (ring) => (ring.reviewed === ring.size ? badge("cleared", "all") : `${ring.reviewed} of ${ring.size}`),
  ];
  return table(
    [...ringColumns(run, rings, (ring) => anchor(address("ring", { id: ring.id }), `Ring\u00a0${ring.id}`)), progress],
    rings,
    "rings stack",
  );
}

function leadsTable(run, found) {
  const first = [
    ["Rank", ({ lead }) => lead.rank, ({ lead }) => [lead.is_new && badge("new", "new"), format(lead.rank)]],
    ["Score", ({ lead }) => lead.score, ({ lead }) => score(lead.score)],
  ];
  const last = [
    run.has_flags && [
      "Nearest case",
      ({ lead }) => lead.nearest_case?.id ?? "",
      ({ lead }) => lead.nearest_case && nameOf(lead.nearest_case),
    ],
    ["Via", ({ lead }) => lead.via],
  ];
  return personsTable(run, found, first, last);
}

function changeText({ change, community, previous }) {
  return {
    move: ["moved from community ", idLink("community", previous), " to ", idLink("community", community)],
    join: ["joined community ", idLink("community", community)],
    leave: ["left community ", idLink("community", previous)],
    case: ["became a known case"],
  }[change];
}

function standingPanel(run, found) {
  const { person, records, roles } = found;
  const { lead } = person;
  const line = (...children) => element("p", "", children);
  const why = (record) =>
    found.matched &&
    record !== records[0] && [" (", anchor(address("path", { id: records[0], to: record }), "why"), ")"];
  return section(
    "Where they stand",
    person.rings.map((id) => line("A member of ", anchor(address("ring", { id }), `ring ${id}`), ".")),
    lead &&
      line(
        `Lead number ${format(lead.rank)}, with a score of ${lead.score.toFixed(2)}`,
        lead.via && `, via ${lead.via}`,
        lead.nearest_case && [", to the known case ", nameOf(lead.nearest_case)],
        ".",
      ),
    roles.length === 0 && line("In no community."),
    roles.map((role) => [
      line(
        "In ",
        anchor(address("community", { id: role.community }), `community ${role.community}`),
        ` of ${format(role.size)} members: ${role.place}.`,
      ),
      note(
        `Degree ${format(role.degree)}, betweenness ${format(role.betweenness)}, closeness ${format(role.closeness)}${role.exact ? "" : " (sampled)"}.`,
        role.keys && `Its main keys: ${role.keys}.`,
        role.pattern && `Its pattern: ${role.pattern}.`,
      ),
    ]),
    found.changes.map((change) => line("Since the previous run: ", changeText(change), ".")),
    found.changes.length > 0 && note(previousNote(run)),
    found.record_count > 1 &&
      line(
        `${format(found.record_count)} records: `,
        records.map((record, i) => [i > 0 && ", ", record, why(record)]),
        records.length < found.record_count && ", and more in records.csv",
        ".",
      ),
    Object.entries(found.attributes).map(([name, values]) => line(`${name}: ${values.join(", ")}`)),
  );
}

function pathForm({ person, records }) {
  const input = Object.assign(element("input", ""), {
    id: "path-to",
    placeholder: "Another customer, then Enter",
    autocomplete: "off",
    ariaLabel: "Another customer",
  });
  const message = element("p", "note");
  const form = element("form", "", input, message);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const hits = (await ask("search", {}, { text: input.value })).hits.filter((hit) => hit.view === "customer");
      const record = records.find((id) => id.toLowerCase() === input.value.trim().toLowerCase());
      const to = (hit) => address("path", { id: person.ref, to: (hit.ref === person.ref && record) || hit.ref });
      if (hits.length === 1) location.hash = to(hits[0]);
      else
        message.replaceChildren(
          element(
            "span",
            "",
            hits.length === 0 ? "This run has no such customer." : "Which one?",
            hits.map((hit) => [" ", anchor(to(hit), hit.title)]),
          ),
        );
    } catch (error) {
      message.textContent = error.message;
    }
  };
  return section("Find the path to", form);
}

const VIEWS = {
  async ""(run) {
    const { rings, leads, changes } = run.profile;
    const [some, first] = rings ? await Promise.all([ask("rings"), ask("leads")]) : [];
    const more = (view, text) => element("div", "pages", linkButton(address(view), text));
    return [
      run.name,
      heading(run.name),
      figures([
        rings && ["strong rings", rings.strong],
        leads && ["likely leads", leads.likely],
        ...["customers", "communities", "edges"].map((name) => [name, run.figures[name]]),
        ["in the largest community", run.figures["max size"]],
      ]),
      run.why_none && element("section", "warning", element("h2", "", "No community was found"), run.why_none),
      rings
        ? section(
            "The first rings",
            note(ringsNote(rings)),
            rings.rings > 0 && [ringsTable(run, some.rings.slice(0, 4)), more("rings", "All rings")],
          )
        : section("Rings and leads", note(NO_SEARCH), more("communities", "Communities")),
      leads?.leads > 0 &&
        section(
          "The first leads",
          leadsTable(run, { ...first, members: first.members.slice(0, 5) }),
          more("leads", "All leads"),
        ),
      element(
        "div",
        "row",
        changes && section("Since the previous run", note(previousNote(run)), changesTable(changes)),
        section("Settings", plainTable(["Setting", "Value"], describeSettings(run))),
      ),
    ];
  },

  async rings(run) {
    const { rings } = await ask("rings");
    return [
      "Rings",
      heading("Rings"),
      element(
        "section",
        "",
        note(run.profile.rings ? ringsNote(run.profile.rings) : NO_SEARCH, previousNote(run)),
        rings.length > 0 && ringsTable(run, rings),
      ),
    ];
  },

  async ring(run, parameters) {
    const [found, { rings }] = await Promise.all([ask("ring", parameters), ask("rings")]);
    const { ring, picture, verdicts } = found;
    const next = rings[rings.findIndex((each) => each.id === ring.id) + 1];
    const save = Object.assign(linkButton(urlOf("/case", { id: ring.id }), "Save the case file", "primary"), {
      download: `ring-${ring.id}.html`,
      id: "save-case",
    });
    const members = found.members.map((member) => ({ ...member, rings: member.rings.filter((id) => id !== ring.id) }));
    return [
      `Ring ${ring.id}`,
      heading(
        `Ring ${ring.id}`,
        ringNews(ring) && badge("new", ringNews(ring)),
        save,
        next && linkButton(address("ring", { id: next.id }), "Next ring"),
      ),
      ringFigures(run, ring),
      section("Why it stands out", ring.reasons),
      element(
        "div",
        "row",
        section("How its members are tied", linkedPicture(run, found)),
        section("Members", personsTable(run, { members, verdicts })),
      ),
      picture.keys.length > 0 &&
        section(
          "Shared keys",
          note("Holders are counted among all customers."),
          keysTable(picture.keys, { members: picture.members }),
        ),
      verdicts.length > 0 && section("Verdicts", verdictsTable(verdicts)),
    ];
  },

  async leads(run, parameters) {
    const found = await ask("leads", parameters);
    const { leads } = run.profile;
    const words = leads
      ? [
          `${format(leads.likely)} of ${counted(leads.leads, "lead")} score 0.5 or more. A known case is never a lead.`,
          previousNote(run),
        ]
      : NO_SEARCH;
    return [
      "Leads",
      heading("Leads"),
      element(
        "section",
        "",
        note(words),
        found.members.length > 0 && [
          leadsTable(run, found),
          pages("leads", parameters, found.page, found.members.length, leads.leads),
        ],
      ),
    ];
  },

  async communities(run) {
    const { communities } = await ask("communities");
    const columns = communityColumns(run, communities, (community) => community.news);
    const some =
      communities.length < run.figures.communities &&
      `These are the ${run.has_flags ? "most flagged and the " : ""}largest of ${format(run.figures.communities)}. The search finds any other by its number or a member.`;
    return [
      "Communities",
      heading("Communities"),
      element(
        "section",
        "",
        note(run.why_none, some, run.has_flags && SURPRISE_NOTE, previousNote(run)),
        communities.length > 0 &&
          table([...columns, ["Main keys", (community) => community.keys]], communities, "communities stack"),
      ),
    ];
  },

  async community(run, parameters) {
    const found = await ask("community", parameters);
    const { community, picture } = found;
    const facts = [
      community.news && `Since the previous run: ${community.news}.`,
      community.news && previousNote(run),
      `Main links: ${community.links}.`,
      community.keys && `Main keys: ${community.keys}.`,
      community.pattern && `Pattern: ${community.pattern}.`,
    ];
    return [
      `Community ${community.id}`,
      element("div", "", heading(`Community ${community.id}`), note(facts)),
      figures([
        ["members", community.size],
        run.has_flags && ["known cases", community.flagged],
        ...measureFigures(run, community),
        ["edges", community.edges],
        ["diameter", community.diameter],
      ]),
      section("How its members are tied", note(shownNote(community, picture)), linkedPicture(run, found)),
      element(
        "div",
        "row",
        section(
          "Members",
          personsTable(run, found),
          pages("community", parameters, found.page, found.members.length, community.size),
        ),
        element(
          "div",
          "column",
          section("Centrality of those who are drawn", centralityTable(picture)),
          picture.keys.length > 0 && section("Keys among them", keysTable(picture.keys, { className: "scroll" })),
        ),
      ),
    ];
  },

  async customer(run, parameters) {
    const [found, surroundings] = await Promise.all([
      ask("customer", { id: parameters.get("id") }),
      growingPicture(run, "customer", parameters, `c${parameters.get("id")}`),
    ]);
    const { person, keys, ties, verdicts } = found;
    return [
      person.id,
      heading(person.id, statusOf(person), verdictControls(verdicts, person, null, "")),
      figures([["neighbours", found.neighbours], ["shared keys", keys.length], ...measureFigures(run, person)]),
      element(
        "div",
        "row",
        surroundings,
        element(
          "div",
          "column",
          standingPanel(run, found),
          section(
            "Shared keys",
            note("A key that nobody else holds is not listed."),
            keys.length > 0 && keysTable(keys, { className: "scroll" }),
          ),
          pathForm(found),
        ),
      ),
      ties.length > 0 &&
        section(
          "Neighbours",
          note(
            ties.length < found.neighbours &&
              `The strongest ${ties.length} of ${format(found.neighbours)}. A key's own view lists all its holders.`,
          ),
          tiesTable(ties, verdicts, true),
        ),
      verdicts.length > 0 && section("Verdicts", verdictsTable(verdicts)),
    ];
  },

  async key(run, parameters) {
    const [found, surroundings] = await Promise.all([
      ask("key", parameters),
      growingPicture(run, "key", parameters, `k${parameters.get("id")}`),
    ]);
    const { key, members } = found;
    return [
      keyName(key),
      element(
        "div",
        "",
        heading(keyName(key), key.dropped && badge("", "dropped")),
        note(
          `${counted(key.holders, "holder")}.`,
          key.dropped
            ? `It links nobody, because ${key.dropped}.`
            : `It links them with a probability of ${format(key.probability)}.`,
        ),
      ),
      element(
        "div",
        "row",
        surroundings,
        section(
          "Holders",
          members.length > 0
            ? [personsTable(run, found), pages("key", parameters, found.page, members.length, key.holders)]
            : note("They are too many to list."),
        ),
      ),
    ];
  },

  async path(run, parameters) {
    const found = await ask("path", parameters);
    const { ends, direct, path, dropped, verdicts } = found;
    const matches = found.matches.map((lines) => section("One person", element("pre", "", lines.join("\n"))));
    if (!direct)
      return [
        ends[0].id,
        heading(ends[0].id),
        element("section", "", "Both names are records of ", nameOf(ends[0]), "."),
        matches,
      ];
    const product = path.reduce((all, step) => all * step.probability, 1);
    const outcome = found.kept
      ? "They are linked directly."
      : path.length > 0
        ? `The strongest path has ${path.length} steps, whose product is ${format(product)}.`
        : "No path connects them.";
    const title = `${ends[0].id} and ${ends[1].id}`;
    return [
      title,
      element("div", "", heading(title), element("p", "outcome", outcome)),
      element("section", "", linkedPicture(run, found, { marked: ends.map((end) => end.id) })),
      direct.length > 0 &&
        section(
          "What they share",
          note(!found.kept && "That is below the run's --min-probability."),
          tiesTable(direct, verdicts),
        ),
      path.length > 0 && section("The path", tiesTable(path, verdicts)),
      dropped.length > 0 &&
        section(
          "Shared keys that were dropped",
          keysTable(dropped),
          element("div", "pages", verdictControls(verdicts, ...ends)),
        ),
      matches,
    ];
  },

  async verdicts(run, parameters) {
    const { history, count, page } = await ask("verdicts", parameters);
    return [
      "Verdicts",
      heading("Verdicts"),
      element(
        "section",
        "",
        note(
          count === 0 ? "None yet. Clear or confirm a customer in any list." : "The latest comes first, and stands.",
          `They are kept in ${run.verdictFolder}. The next run reads them, and keeps the rings' numbers, if it names this one as --previous.`,
        ),
        count > 0 && [verdictsTable(history), pages("verdicts", parameters, page, history.length, count)],
      ),
    ];
  },

  /** The address holds the hits and not what was typed, which may be a whole key. */
  found(_run, parameters) {
    const [views, refs, titles, details] = ["view", "ref", "title", "detail"].map((name) => parameters.getAll(name));
    const hits = views.map((view, i) =>
      element(
        "p",
        "hit",
        badge("", view),
        anchor(address(encodeURIComponent(view), { id: refs[i] }), titles[i]),
        details[i] && `: ${details[i]}`,
      ),
    );
    const title = hits.length === 0 ? "Nothing was found" : counted(hits.length, "match", "matches");
    const advice =
      hits.length === 0 && "Type a whole id, person code or key. A key of several columns has a | between its parts.";
    return [title, heading(title), element("section", "", hits, note(parameters.getAll("note"), advice))];
  },
};
