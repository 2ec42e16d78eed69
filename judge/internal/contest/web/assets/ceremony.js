// Runs the ceremony. All of its steps are loaded at once, so it goes on if the server is lost.
import { Resolver } from "./resolver.js";
import { Stage } from "./stage.js";
import { read, write } from "./storage.js";

const page = document.getElementById("ceremony");
const part = (name) => document.getElementById(`ceremony-${name}`);
const hasBegun = () => page.classList.contains("begun");

// A key that is held down stops at the last few teams, so that it cannot give the winners away.
const teamsBeyondRepeat = 12;

// version is that of the results on the screen, and served that of those on the server.
let resolver, stage, version, served;

// The place is kept by this browser alone.
const storageKey = `ceremony ${location.pathname}`;
const presentPlace = () => ({ version, taken: resolver.taken, unsettled: resolver.unsettled });
const keptPlace = () => read("localStorage", storageKey);

// goTo takes up a place. Among other results the steps differ, so it then starts anew at the same row.
function goTo(place) {
  if (place.version === version) resolver.goToStep(place.taken);
  else resolver.goToPlace(place.taken === 0 ? Infinity : place.unsettled);
}

async function load() {
  const response = await fetch(page.dataset.steps, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const ceremony = await response.json();
  version = served = ceremony.version;
  resolver = new Resolver(ceremony);
  stage?.clear();
  stage = new Stage(part("rows"), part("row"), ceremony.labels);
  part("failed").hidden = true;
}

function reportFailure() {
  part("failed").hidden = false;
}

function showNotices() {
  const isReopened = served === undefined;
  const isCurrent = served === version;
  part("reopened").hidden = !isReopened;
  part("changed").hidden = isCurrent || isReopened;
  part("end").hidden = !isCurrent || resolver.next !== undefined;
}

function onRefresh({ detail: fresh }) {
  served = fresh.querySelector("[data-version]")?.dataset.version;
  showNotices();
}

// describeLastStep says what has just been revealed, since its row may have left the screen.
function describeLastStep() {
  const step = resolver.steps[resolver.taken - 1];
  if (!step) return "";
  const team = resolver.teams[step.team];
  const wordings = part(team.unofficial ? "unranked" : "caption").dataset;
  const wording = step.totals ? (wordings[step.cell?.tone] ?? wordings.revealed) : wordings.settled;
  const values = {
    name: team.name || team.account,
    problem: stage.labels[step.column],
    rank: resolver.rankAt(step.place),
    score: step.cell?.text ?? 0,
  };
  return wording.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function draw() {
  showNotices();
  part("caption").textContent = describeLastStep();
  page.dataset.step = resolver.taken;
  stage.draw(resolver);
}

// act changes the place. A row that rises first shows why, and so waits a moment before it moves.
function act(change, { waits = false } = {}) {
  change();
  page.classList.toggle("waits", waits);
  write("localStorage", storageKey, presentPlace());
  draw();
}

function forward({ repeat = false } = {}) {
  if (repeat && resolver.unsettled <= teamsBeyondRepeat) return;
  act(() => resolver.forward(), { waits: !repeat && resolver.next?.totals !== undefined });
}

const back = () => act(() => resolver.back());

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else page.requestFullscreen?.();
}

function begin(place) {
  page.classList.add("begun");
  history.replaceState({ hasBegun: true }, "");
  act(() => place && goTo(place));
  part("rows").focus();
}

// A presenter's clicker sends Page Down and Page Up, or arrows, and F5 to start the show.
const keys = new Map([
  ...["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"].map((key) => [key, forward]),
  ...["ArrowLeft", "ArrowUp", "PageUp", "Backspace"].map((key) => [key, back]),
  ...["f", "F", "F5"].map((key) => [key, toggleFullScreen]),
  ["Home", () => act(() => resolver.goToStep(0))],
]);

function onKey(event) {
  const isTyped = event.target.matches("input") && !event.key.startsWith("Page");
  const pressesControl = event.target.matches("a, button") && [" ", "Enter"].includes(event.key);
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const action = keys.get(event.key);
  if (!action || isTyped || pressesControl || isShortcut) return;
  event.preventDefault();
  if (hasBegun() || action === toggleFullScreen) action(event);
  else if (action === forward) begin();
}

// onClick gives the keys back to the rows after a click with a pointer, so that Space does not press a button again.
function onClick(name, action) {
  part(name).addEventListener("click", (event) => {
    action(event);
    if (event.detail > 0) part("rows").focus();
  });
}

function onResize() {
  stage.clear();
  if (hasBegun()) draw();
}

function listen() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("refreshed", onRefresh);
  new ResizeObserver(onResize).observe(part("rows"));
  onClick("begin", () => begin());
  onClick("resume", () => begin(keptPlace()));
  onClick("forward", forward);
  onClick("back", back);
  onClick("full", toggleFullScreen);
  onClick("rows", (event) => (event.clientX < innerWidth / 5 ? back() : forward()));
  onClick("update", () => {
    const place = presentPlace();
    load().then(() => (hasBegun() ? begin(place) : showNotices()), reportFailure);
  });
  part("jump").addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => resolver.goToPlace(event.target.querySelector("input").valueAsNumber));
    event.target.reset();
    part("rows").focus();
  });
}

// Only a reload goes straight back to the place. A new visit might be on the projector, after a rehearsal to the end.
function start() {
  listen();
  showNotices();
  part("begin").disabled = false;
  part("resume").hidden = !(keptPlace()?.taken > 0);
  const isNewVisit = performance.getEntriesByType("navigation")[0].type === "navigate";
  if (history.state?.hasBegun && !isNewVisit) begin(keptPlace());
  else part("begin").focus();
}

if (page) load().then(start, reportFailure);
