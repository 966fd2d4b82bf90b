// report.html: the first rings and leads, and the communities that are largest or most flagged.
"use strict";

const { run } = data;
const communities = data.communities.sort((a, b) => b.surprise - a.surprise || a.rank - b.rank);
const leads = run.profile.leads?.first.map((lead, index) => ({ ...lead, rank: index + 1 })) ?? [];
const newsOf = (community) => data.news[community.id] ?? "";
const isInPage = (id) => communities.some((community) => community.id === id);
const ELSEWHERE = "`kith serve` on the run's folder finds any customer, community or whole key.";

/** In lower case and without accents. */
function fold(text) {
  const whole = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", æ: "ae", œ: "oe", þ: "th", ß: "ss", ı: "i" };
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øłđðħæœþßı]/g, (letter) => whole[letter]);
}

function fill(id, ...children) {
  byId(id).replaceChildren(...element("div", "", children).childNodes);
  byId(id).hidden = byId(id).childNodes.length === 0;
}

const ringTable = new Table(
  ringColumns(run, data.rings, (ring) => String(ring.id)),
  "scroll stack",
);
const leadTable = new Table(
  [
    ["Rank", (lead) => lead.rank],
    ["Customer", (lead) => lead.customer, (lead) => [lead.customer, " ", lead.is_new && badge("new", "new")]],
    ["Score", (lead) => lead.score, (lead) => score(lead.score)],
    ["Ring", (lead) => lead.ring, (lead) => lead.ring > 0 && String(lead.ring)],
    [
      "Community",
      (lead) => lead.community,
      ({ community: id, customer: member }) =>
        id > 0 && (isInPage(id) ? anchor(address("community", { id, member }), String(id)) : String(id)),
    ],
    ["Via", (lead) => lead.via],
  ],
  "scroll stack",
);
const communityTable = new Table(
  [
    ...communityColumns(run, communities, newsOf),
    ["Strongest key", ({ picture }) => (picture.keys.length > 0 ? keyName(picture.keys[0]) : "")],
  ],
  "scroll",
  (line, community) => {
    line.dataset.id = community.id;
    line.onclick = () => location.assign(address("community", { id: community.id }));
  },
);

/** Those of a list that have every word. Whoever has exactly that name or number comes first. */
function search(query, rows, namesOf, textsOf, isNumbered = () => false) {
  if (!query) return rows;
  const words = query.split(/\s+/);
  const fit = (row) => {
    row.names ??= namesOf(row).map(fold);
    row.text ??= fold([...namesOf(row), ...textsOf(row)].join("\n"));
    return isNumbered(row) ? 3 : row.names.includes(query) ? 2 : Number(words.every((word) => row.text.includes(word)));
  };
  return rows.filter(fit).sort((a, b) => fit(b) - fit(a));
}

function findAll(query) {
  const [, kind, digits] = /^(community|ring)?\s*#?\s*([1-9]\d*)$/.exec(query) ?? [];
  const number = Number(digits);
  return {
    number: kind === "ring" ? Number.NaN : number,
    isRing: kind === "ring" && data.rings.some((ring) => ring.id === number),
    rings: search(
      query,
      data.rings,
      (ring) => ring.members,
      (ring) => [ring.reasons],
      (ring) => kind !== "community" && ring.id === number,
    ),
    leads: search(
      query,
      leads,
      (lead) => [lead.customer],
      (lead) => [lead.via],
    ),
    communities: search(
      query,
      communities,
      ({ picture }) => picture.members.map((member) => member.id),
      (c) => [c.links, c.pattern, ...c.picture.keys.map(keyName)],
      (c) => kind !== "ring" && c.id === number,
    ),
  };
}

/** Says what was found, and never lets a near miss pass for the one who was sought. */
function describeFinds(query, found) {
  const lists = [
    [found.communities, "community", "communities"],
    [found.rings, "ring"],
    [found.leads, "lead"],
  ].filter(([rows]) => rows.length > 0);
  const typed = `\u201c${byId("search").value.trim()}\u201d`;
  if (lists.length === 0) {
    return [
      element("h2", "", `Nothing in this page matches ${typed}`),
      note("The page holds only part of the run, and its keys are masked.", ELSEWHERE),
    ];
  }
  const isExact = isInPage(found.number) || lists.some(([rows]) => rows[0].names.includes(query));
  return [
    element(
      "h2",
      "",
      `Found for ${typed}: ${lists.map(([rows, ...nouns]) => counted(rows.length, ...nouns)).join(", ")}`,
    ),
    !found.isRing &&
      note(
        found.number > 0 && !isInPage(found.number) && `Community ${found.number} is not in this page.`,
        !isExact && ["No customer in this page has exactly that name.", ELSEWHERE],
        isExact &&
          found.communities.length === 0 && ["Their community is not in this page, or does not show them.", ELSEWHERE],
      ),
  ];
}

function showLists(query) {
  const found = findAll(query);
  const { rings, leads: all } = run.profile;
  const total = run.figures.communities;
  fill("found", query && describeFinds(query, found));
  fill(
    "rings",
    rings &&
      (!query || found.rings.length > 0) && [
        element("h2", "", "Rings"),
        note(
          ringsNote(rings),
          data.rings.length < rings.rings && `This page has the first ${data.rings.length}; rings.csv has all.`,
        ),
        found.rings.length > 0 && ringTable.show(found.rings),
      ],
  );
  fill(
    "leads",
    found.leads.length > 0 && [
      element("h2", "", "Leads"),
      note(
        leads.length < all.leads && `This page has the first ${leads.length} of ${format(all.leads)}.`,
        "leads.csv has all, each with its nearest known case.",
      ),
      leadTable.show(found.leads),
    ],
  );
  fill(
    "communities",
    found.communities.length > 0 && [
      element("h2", "", "Communities"),
      note(
        communities.length < total
          ? `This page has ${format(communities.length)} of the ${format(total)}: the largest${run.has_flags ? ", the most flagged and those of the first leads" : ""}. communities.csv has all.`
          : `The run has ${counted(total, "community", "communities")}.`,
        run.has_flags && !query && SURPRISE_NOTE,
        previousNote(run),
      ),
      communityTable.show(found.communities),
    ],
  );
  byId("giant").hidden = Boolean(query) || !data.giant;
  return found.communities;
}

function onSearch() {
  const query = fold(byId("search").value.trim());
  const [first] = showLists(query);
  const names = first && query ? first.picture.members.map((member) => member.id) : [];
  const exact = names.filter((name) => fold(name) === query);
  const marked =
    exact.length > 0 || findAll(query).number === first?.id
      ? exact
      : names.filter((name) => fold(name).includes(query));
  history.replaceState(
    null,
    "",
    first && query ? address("community", [["id", first.id], ...marked.map((name) => ["member", name])]) : "#/",
  );
  openCommunity(first, marked);
}

function openCommunity(community, marked) {
  for (const line of communityTable.place.querySelectorAll("tr[data-id]")) {
    line.setAttribute("aria-current", Number(line.dataset.id) === community?.id);
  }
  document.title = `${community && currentAddress().view ? `Community ${community.id} \u00b7 ` : ""}${run.name} \u00b7 Kith report`;
  if (!community) return fill("detail");
  const { picture } = community;
  fill(
    "detail",
    element("h2", "", `Community ${community.id}: ${counted(community.size, "member")}`),
    note(newsOf(community) && `Since the previous run: ${newsOf(community)}.`, shownNote(community, picture)),
    element(
      "div",
      "row",
      drawPicture(picture, run.links, { marked }),
      element(
        "div",
        "column",
        centralityTable(picture, marked),
        picture.keys.length > 0 && keysTable(picture.keys, { holders: "Members", className: "scroll" }),
        note(
          picture.keys.length < community.key_count &&
            `Listed are ${picture.keys.length} of its ${format(community.key_count)} keys.`,
        ),
      ),
    ),
  );
  redrawPictures();
  const members = byId("detail").querySelector(".members");
  const line = members.querySelector("[aria-current=true]");
  members.scrollTop = line ? line.offsetTop - members.clientHeight / 2 : 0;
}

function followAddress() {
  const { view, parameters } = currentAddress();
  if (view !== "community") {
    byId("search").value = "";
    return openCommunity(showLists("")[0], []);
  }
  const community = communities.find((each) => String(each.id) === parameters.get("id"));
  openCommunity(community, parameters.getAll("member"));
  if (!community)
    fill("detail", element("h2", "", `Community ${parameters.get("id")} is not in this page`), note(ELSEWHERE));
  byId("detail").scrollIntoView();
}

function warnOfGiant() {
  const giant = communities.find((community) => community.rank === 1);
  const keys = giant.picture.keys.slice(0, 5).map((key) => `${keyName(key)} (${counted(key.holders, "member")})`);
  const share = Math.round((100 * giant.size) / run.figures.customers);
  fill(
    "giant",
    element("h2", "", `Community ${giant.id} swallows much of the network`),
    `It has ${format(giant.size)} members, ${share}% of all customers. It is held together by ${keys.join(", ") || giant.links}. `,
    "If a key is a placeholder, put it in its link's ignore list or set max_holders. Otherwise try --min-probability or another algorithm.",
  );
}

function showChanges() {
  const changed = Object.entries(data.news).filter(([, news]) => news !== "unchanged");
  const name = ([id]) => (isInPage(Number(id)) ? idLink("community", id) : id);
  fill(
    "changes",
    section("Since the previous run", note(previousNote(run)), changesTable(run.profile.changes)),
    section(
      "What happened to each community",
      note(
        changed.length > 0 ? "Those in this page, and the first that have ended." : "None in this page has changed.",
        "changes.csv lists every change.",
      ),
      changed.length > 0 &&
        table(
          [
            ["Community", ([id]) => Number(id), name],
            ["Change", ([, news]) => news],
          ],
          changed,
          "scroll",
        ),
    ),
  );
}

function showAccounts() {
  const links = Object.entries(data.link.links);
  const places = [
    ["customer records", data.link.records],
    ...Object.entries(data.link.tables).map(([name, rows]) => [`table ${name}`, rows]),
    ...links.map(([name, link]) => [`link ${name}`, link.rows]),
    ["known cases", data.link.cases],
    ...data.link.measures.map(({ measure, rows }) => [`measure ${measure.name}`, rows]),
    ...Object.entries(data.link.attributes).map(([name, attribute]) => [`attribute ${name}`, attribute.rows]),
  ];
  const leftOut = places.flatMap(([place, rows]) =>
    Object.entries(rows.left_out).map(([reason, count]) => [place, reason.replaceAll("_", " "), count, rows.rows]),
  );
  fill(
    "accounts",
    element(
      "div",
      "column",
      section(
        "What each link contributed",
        note("A pair counts once for each key that joins it."),
        plainTable(
          ["Link", "Probability", "Rows", "Pairs", "Largest key", "Discounted", "Dropped"],
          links.map(([name, { probability, rows, keys }]) => [
            name,
            probability,
            rows.rows,
            keys.pairs,
            keys.largest[0]?.holders ?? 0,
            keys.discounted,
            keys.dropped,
          ]),
        ),
      ),
      section("Rows left out", leftOut.length > 0 ? plainTable(["Where", "Reason", "Rows", "Of"], leftOut) : "None."),
    ),
    section("Settings", plainTable(["Setting", "Value"], describeSettings(run))),
  );
}

const brief = describeSettings(run).filter(([name]) => name === "algorithm" || name === "links");
byId("name").textContent = run.name;
fill("figures", figures(Object.entries(run.figures)), note(brief.map((setting) => setting.join(": ")).join("; ")));
fill("empty", run.why_none && [element("h2", "", "No community was found"), run.why_none]);
if (data.giant) warnOfGiant();
if (run.profile.changes) showChanges();
showLists("");
showDistributions([""]);
showAccounts();
Object.entries(data.link.matches).forEach(showMatch);
followAddress();
byId("search").oninput = onSearch;
byId("search-form").onsubmit = (event) => {
  event.preventDefault();
  byId(byId("detail").hidden ? "found" : "detail").scrollIntoView();
};
window.addEventListener("hashchange", followAddress);
