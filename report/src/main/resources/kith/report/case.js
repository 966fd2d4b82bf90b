// One ring as a page to file, send or print. It names nobody outside the ring.
"use strict";

const { run, ring, members, picture, verdicts } = data;
const standing = (member) => verdictOn(verdicts, member)?.verdict;

document.title = `Ring ${ring.id} \u00b7 ${run.name} \u00b7 Kith case file`;
byId("view").append(
  ...element(
    "div",
    "",
    element(
      "div",
      "",
      element("h1", "", `Ring ${ring.id}`),
      note(
        `From the run ${run.name}, saved ${timeOf(data.saved)}.`,
        ringNews(ring) && `Since the previous run: ${ringNews(ring)}.`,
        "Shared details are grounds for a look, and no proof of fraud.",
      ),
    ),
    ringFigures(run, ring),
    section("Why it stands out", ring.reasons),
    section("How its members are tied", drawPicture(picture, run.links, { verdictOn: standing })),
    section(
      "Members",
      table(
        [
          ["Customer", (member) => member.id],
          statusColumn((member) => standing(member) && badge(standing(member), standing(member))),
          ...measureColumns(run),
        ],
        members,
        "members",
      ),
    ),
    picture.keys.length > 0 &&
      section(
        "Shared keys",
        note("Keys are masked. Holders are counted among all customers."),
        keysTable(picture.keys, { members: picture.members }),
      ),
    verdicts.length > 0 && section("Verdicts", verdictsTable(verdicts)),
  ).childNodes,
);
redrawPictures();
