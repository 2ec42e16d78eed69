// The standings at some point of the ceremony. The server has worked the steps out, and this takes and undoes them.
export class Resolver {
  #undoings = [];

  constructor({ rows, steps }) {
    this.steps = steps;
    // A step names a team by its place at the start.
    this.teams = rows;
    this.rows = [...rows];
    this.unsettled = rows.length;
  }

  get taken() {
    return this.#undoings.length;
  }

  // next is undefined at the end.
  get next() {
    return this.steps[this.taken];
  }

  // rankAt is undefined for an unofficial row, and counts none of those.
  rankAt(place) {
    if (this.rows[place].unofficial) return undefined;
    let first = place;
    while (first > 0 && this.rows[first - 1].totals.tie === this.rows[place].totals.tie) first--;
    return this.rows.slice(0, first).filter((row) => !row.unofficial).length + 1;
  }

  forward() {
    const step = this.next;
    if (step) this.#undoings.push(step.totals ? this.#reveal(step) : this.#settle());
  }

  back() {
    this.#undoings.pop()?.();
  }

  goToStep(count) {
    while (this.taken > count) this.back();
    while (this.taken < count && this.next) this.forward();
  }

  // goToPlace stops where the ceremony first has only so many rows left.
  goToPlace(unsettled) {
    this.goToStep(0);
    while (this.unsettled > unsettled && this.next) this.forward();
  }

  // These two return what undoes them.

  #settle() {
    this.unsettled--;
    return () => this.unsettled++;
  }

  #reveal({ team: index, column, cell, totals, place, first }) {
    const team = this.teams[index];
    const before = { cell: team.cells[column], totals: team.totals, place: this.rows.indexOf(team) };
    const markFirst = (isFirst) => {
      if (first !== undefined) this.teams[first].cells[column].first = isFirst;
    };
    team.cells[column] = cell;
    team.totals = totals;
    markFirst(true);
    this.#move(before.place, place);
    return () => {
      this.#move(place, before.place);
      markFirst(false);
      team.cells[column] = before.cell;
      team.totals = before.totals;
    };
  }

  #move(from, to) {
    this.rows.splice(to, 0, ...this.rows.splice(from, 1));
  }
}
