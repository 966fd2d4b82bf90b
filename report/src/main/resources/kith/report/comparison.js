// Runs side by side. Each goes by a letter, so that no folder's name can crowd out another's column.
"use strict";

const letters = data.names.map((_, index) => `Run ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`);
const [[, ...numbers], agreement] = data.tables;
const settings = data.runs.map((run) => new Map(describeSettings(run)));
const settingNames = [...new Set(settings.flatMap((own) => [...own.keys()]))];
const differs = (name) => new Set(settings.map((own) => own.get(name))).size > 1;

function agreementSection([[, ...titles], ...rows]) {
  const pairs = letters.flatMap((a, i) => letters.slice(i + 1).map((b) => `${a} and ${b}`));
  const show = (value) => (value > 0.999 && value < 1 - 1e-12 ? "over 0.999" : format(value) || "undefined");
  // JSON has no NaN, so it comes as a text.
  const column = (title, i) => [title, (row) => Number(row[i + 1]), (row) => show(Number(row[i + 1]))];
  return section(
    "Agreement",
    note(
      "Over the customers whom both runs have; 1 is the same communities.",
      rows.flat().includes("NaN") && "A measure is undefined where a run has no community among them.",
    ),
    table([["Runs", (row) => pairs[rows.indexOf(row)]], ...titles.map(column)], rows),
  );
}

document.title = `${data.names.join(" and ")} \u00b7 Kith comparison`;
byId("tables").append(
  section(
    "Runs",
    plainTable(
      ["Run", "Folder"],
      data.names.map((name, i) => [letters[i], name]),
    ),
    note(data.runs.map((run, i) => run.why_none && `${letters[i]} found no community. ${run.why_none}`)),
  ),
  element(
    "div",
    "row",
    section("Numbers", plainTable(["", ...letters], numbers)),
    agreement && agreementSection(agreement),
  ),
  section(
    "Settings",
    note("Those that differ are shaded."),
    table(
      [["Setting", (name) => name], ...settings.map((own, i) => [letters[i], (name) => own.get(name) ?? ""])],
      settingNames,
      "stack",
      (line, name) => line.setAttribute("aria-current", differs(name)),
    ),
  ),
);
showDistributions(letters);
