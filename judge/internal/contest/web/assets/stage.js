// Draws the ceremony's rows. Only those near the screen exist, so a large contest moves as smoothly as a small one.

// So many rows are kept beyond each edge, and so many settled ones stay in view below the current team.
const rowsBeyondEdge = 2;
const rowsBelowCurrent = 2;

const clamp = (value, least, greatest) => Math.max(least, Math.min(value, greatest));

export class Stage {
  #elements = new Map();
  // The last drawing's line for each team, counted from the top of the screen.
  #lines = new Map();

  constructor(list, template, labels) {
    Object.assign(this, { list, template, labels });
  }

  draw(resolver) {
    const { rows, next } = resolver;
    const current = next ? resolver.teams[next.team] : undefined;
    const fitting = this.#fittingRows();
    const below = Math.min(rowsBelowCurrent, Math.floor(fitting / 3));
    const top = clamp(rows.indexOf(current) + 1 + below - fitting, 0, Math.max(0, rows.length - fitting));
    const isNear = (line) => line >= -rowsBeyondEdge && line < fitting + rowsBeyondEdge;
    const put = (element, line) => element.style.setProperty("--line-number", clamp(line, -1, fitting + 1));

    // A row that has just left is kept for one more drawing, in which it moves out.
    const lines = new Map(rows.map((team, place) => [team, place - top]));
    for (const [team, element] of this.#elements) {
      if (isNear(lines.get(team)) || isNear(this.#lines.get(team))) continue;
      element.remove();
      this.#elements.delete(team);
    }
    for (const [team, line] of lines) {
      if (isNear(line) && !this.#elements.has(team)) put(this.#add(team), this.#lines.get(team) ?? line);
    }
    this.list.getBoundingClientRect(); // New rows are laid out where they were, so that they move from there.

    for (const [team, element] of this.#elements) {
      const line = lines.get(team);
      const place = line + top;
      put(element, line);
      element.classList.toggle("current", team === current);
      element.classList.toggle("settled", place >= resolver.unsettled);
      element.classList.toggle("overtaking", Math.abs(line - this.#lines.get(team)) > 1);
      element.ariaPosInSet = place + 1;
      element.ariaSetSize = rows.length;
      element.querySelector(".rank").textContent = resolver.rankAt(place) ?? "–";
      this.#fill(element, team, team === current && next.totals ? next.column : undefined);
    }
    this.#lines = lines;
  }

  // clear has the next drawing start afresh, with nothing moving.
  clear() {
    this.list.replaceChildren();
    this.#elements.clear();
    this.#lines.clear();
  }

  // fittingRows also makes that many fill the screen exactly. The list's font says about how high a row should be.
  #fittingRows() {
    const wanted = 2.6 * parseFloat(getComputedStyle(this.list).fontSize);
    const fitting = Math.max(1, Math.floor(this.list.clientHeight / wanted));
    this.list.style.setProperty("--rows", fitting);
    return fitting;
  }

  #add(team) {
    const element = this.template.content.firstElementChild.cloneNode(true);
    const cell = element.querySelector(".cell");
    cell.replaceWith(...this.labels.map(() => cell.cloneNode(true)));
    element.dataset.team = team.account;
    const mark = team.unofficial && this.template.dataset.unofficial;
    element.querySelector(".name b").textContent = team.name || team.account;
    element.querySelector(".name span").textContent = [team.name && team.account, mark].filter(Boolean).join(" · ");
    this.#elements.set(team, element);
    this.list.append(element);
    return element;
  }

  #fill(element, team, nextColumn) {
    element.querySelector(".score").textContent = team.totals.score;
    element.querySelector(".penalty").textContent = team.totals.penalty ?? "";
    element.querySelectorAll(".cell").forEach((shown, column) => {
      const cell = team.cells[column];
      shown.className = `cell ${cell?.first ? "first" : (cell?.tone ?? "untried")}`;
      shown.classList.toggle("next", column === nextColumn);
      shown.firstElementChild.textContent = cell ? cell.text + (cell.first ? "★" : "") : this.labels[column];
      shown.lastElementChild.textContent = cell?.note ?? "";
    });
  }
}
