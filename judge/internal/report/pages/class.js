const table = document.getElementById("standings");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

// Cells without a number come last, in either direction.
function compare(a, b, direction) {
  if (!("value" in a.dataset)) return direction * collator.compare(a.textContent, b.textContent);
  const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.value));
  return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : direction * (x - y);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const opposite = { ascending: "descending", descending: "ascending" };
    const order = opposite[heading.getAttribute("aria-sort")] ?? heading.dataset.first ?? "ascending";
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", order);
    const direction = order === "ascending" ? 1 : -1;
    table.tBodies[0].append(...[...rows].sort((a, b) => compare(a.cells[column], b.cells[column], direction)));
  });
});

document.getElementById("filter").addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  for (const row of rows) {
    row.hidden = !`${row.cells[1].textContent} ${row.cells[2].textContent}`.toLowerCase().includes(wanted);
  }
});

document.addEventListener("keydown", (event) => {
  const panel = document.querySelector(".panel:target");
  if (event.key === "Escape" && panel) {
    location.hash = "closed";
    table.querySelector(`a[href="#${panel.id}"]`).focus({ preventScroll: true });
  }
});
