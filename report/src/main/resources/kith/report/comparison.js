"use strict";

byId("settings").textContent = data.names.join(", ");
for (const [titles, ...rows] of data.tables) {
  const place = element("section", "");
  byId("tables").append(place);
  showTable(
    place,
    titles.map((title, index) => [title, (row) => row[index]]),
    rows,
  );
}
showDistributions(data.names);
