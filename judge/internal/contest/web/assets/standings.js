// Takes the rows that the server pushes into the table, and keeps the reader's own row in sight.
import { noteVersion, refresh } from "./live.js";
import { morph } from "./morph.js";

function rowFrom(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function showRows({ version, rows }) {
  const body = document.querySelector(".board tbody");
  const known = new Map([...body.rows].map((row) => [row.dataset.version, row]));
  const update = document.createElement("tbody");
  for (const { v: rowVersion, r: rank, html } of rows) {
    const row = html ? rowFrom(html) : known.get(rowVersion)?.cloneNode(true);
    if (!row) return refresh(); // The page has been loaded again meanwhile.
    row.cells[0].textContent = rank;
    row.classList.toggle("own", row.dataset.of === document.body.dataset.account);
    update.append(row);
  }
  morph(body, update);
  noteVersion(version);
}

function scrollToOwnRow() {
  const table = document.getElementById("table");
  const own = [...table.querySelectorAll("tbody tr")].find((row) => row.dataset.of === document.body.dataset.account);
  const above = own?.previousElementSibling; // The row itself sticks to the table's edges.
  if (above) table.scrollTop = above.offsetTop - table.clientHeight / 2;
}

// The table ends with the screen, since the reader's row may stick to its lower edge.
function fitTable() {
  const above = document.getElementById("table").getBoundingClientRect().top + scrollY;
  document.documentElement.style.setProperty("--above-table", `${above}px`);
}

fitTable();
addEventListener("resize", fitTable);
document.addEventListener("refreshed", fitTable);
document.addEventListener("standings", (event) => showRows(event.detail));
if (new URLSearchParams(location.search).get("page") === "own") {
  addEventListener("load", scrollToOwnRow);
}
