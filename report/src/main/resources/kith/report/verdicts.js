// The explorer's buttons for verdicts, and the dialog that takes the note.
// biome-ignore-all lint/correctness/noUnusedVariables: the explorer's views use these.
"use strict";

const VERDICTS = {
  cleared: ["Clear", "The next run puts this customer in no ring, and makes no lead of them or from them."],
  confirmed: ["Confirm", "The next run counts this customer as a known case."],
  reopened: ["Reopen", "This takes back the verdict. The list of verdicts keeps both."],
};

function askVerdict(verdict, customer, other) {
  const [verb, effect] = VERDICTS[verdict];
  byId("verdict-title").textContent =
    `${verb} ${other ? `the tie between ${customer.id} and ${other.id}` : customer.id}`;
  const ofTie = "The next run counts the two as one household, and neither makes a lead of the other.";
  const stays =
    verdict === "cleared" && customer.flagged ? " Where the tables flag them, they stay marked as a known case." : "";
  byId("verdict-effect").textContent = other && verdict === "cleared" ? ofTie : effect + stays;
  byId("verdict-note").value = "";
  byId("verdict-error").textContent = "";
  byId("verdict-cancel").onclick = () => byId("verdict").close();
  // The dialog keeps the note until the server has stored it.
  byId("verdict-save").onclick = async () => {
    byId("verdict-save").disabled = true;
    try {
      await ask(
        "verdict",
        {},
        { verdict, customer: customer.ref, other: other?.ref ?? "", note: byId("verdict-note").value },
      );
      await render();
      byId("verdict").close();
    } catch (error) {
      byId("verdict-error").textContent = error.message;
    }
    byId("verdict-save").disabled = false;
  };
  byId("verdict").showModal();
}

/** The verdict that stands on a customer or a tie, and the buttons that change it. */
function verdictControls(verdicts, customer, other, className = "small") {
  const ends = (a, b) => JSON.stringify([a.ref, b?.ref].sort());
  const standing = verdicts.find((verdict) => ends(verdict.customer, verdict.other) === ends(customer, other));
  const button = (verdict) =>
    Object.assign(element("button", `${className} to-${verdict}`, VERDICTS[verdict][0], other ? " tie" : ""), {
      onclick: () => askVerdict(verdict, customer, other),
    });
  if (standing)
    return [Object.assign(badge(standing.verdict, standing.verdict), { title: standing.note }), button("reopened")];
  return [!other && !customer.flagged && [button("confirmed"), " "], button("cleared")];
}
