// Sends a trial without leaving the page, and shows its result there.
import { isReadable } from "./chosenfiles.js";
import { randomKey } from "./once.js";

const section = document.getElementById("trial");
const form = document.getElementById("submit");
const inputFile = document.querySelector("#input-file input");

const pauseBetweenLooks = 200;
const pauseAfterFailure = 2000;

// Each trial that is sent takes the section over from the one before.
let latest = 0;
// The trial that was sent last, until it has ended or somebody changes a field. A further click sends just the same,
// which the server carries out once.
let unfinished = null;
// The form is then sent as it is without scripts, and the server keeps it until its author has logged in.
let needsLogin = false;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const pageOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

function say(text) {
  section.hidden = false;
  document.getElementById("trial-status").textContent = text;
  document.getElementById("trial-runs").replaceChildren();
}

// The parts stay in their places, so that a screen reader says what changes in them.
function show(fresh) {
  fresh.querySelector(".look-again")?.remove();
  for (const id of ["trial-status", "trial-runs"]) {
    const [part, update] = [document.getElementById(id), fresh.querySelector(`#${id}`)];
    if (part.innerHTML !== update.innerHTML) part.replaceChildren(...update.childNodes);
  }
}

// Whoever has gone back to typing keeps their place.
function bringIntoView() {
  if (!document.activeElement.matches("textarea")) section.scrollIntoView({ block: "nearest" });
}

// read returns the address to look at next, if the trial is unfinished. An error's page has its reason, and no trial.
function read(page) {
  const fresh = page.getElementById("trial");
  if (fresh) show(fresh);
  else say(page.querySelector("main p")?.textContent ?? section.dataset.unsent);
  return fresh?.dataset.follow;
}

// follow outlasts a restart of the server, as the trial does.
async function follow(address, turn) {
  while (address) {
    await pause(pauseBetweenLooks);
    const response = await fetch(address).catch(() => null);
    const isAnswered = response?.status < 500 && !response.redirected; // The login may have ended.
    const page = isAnswered && (await pageOf(response).catch(() => null));
    if (turn !== latest) return;
    if (page) address = read(page);
    else await pause(pauseAfterFailure);
  }
  unfinished = null;
  bringIntoView();
}

function fieldsFor(button) {
  const fields = new FormData(form);
  if (button.id === "try-input") fields.set("stdin", inputFile.files[0] ?? form.elements.stdin.value);
  else fields.delete("stdin");
  fields.set("once", randomKey());
  return fields;
}

// A browser cannot send a file that has changed since it was chosen, as a generated input often has.
async function explainUnsent(input) {
  if (!(input instanceof File) || (await isReadable(input))) return section.dataset.unsent;
  inputFile.value = "";
  unfinished = null;
  return document.getElementById("changed").dataset.text.replace("{}", () => input.name);
}

async function send(button) {
  const turn = ++latest;
  const address = new URL(button.formAction);
  address.searchParams.set("alone", "");
  say(section.dataset.sending);
  section.focus({ preventScroll: true });
  bringIntoView();

  if (unfinished?.button !== button) unfinished = { button, fields: fieldsFor(button) };
  const response = await fetch(address, { method: "POST", body: unfinished.fields }).catch(() => null);
  const page = response && (await pageOf(response).catch(() => null));
  if (turn !== latest) return;
  if (!page || response.status >= 500) return say(await explainUnsent(unfinished?.fields.get("stdin")));
  const isRefusedByProxy = response.status === 413 && !page.getElementById("connection");
  if (isRefusedByProxy) return say(section.dataset.tooLarge);
  needsLogin = [401, 403].includes(response.status) && page.querySelector("[name=unsent], [type=password]") !== null;
  if (needsLogin) return form.requestSubmit(button);
  follow(read(page), turn);
}

form?.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[data-try]") || needsLogin) return;
  event.preventDefault();
  send(event.submitter);
});
form?.addEventListener("input", () => (unfinished = null));
addEventListener("pageshow", () => (needsLogin = false));

if (inputFile) {
  inputFile.parentElement.hidden = false;
  // What is run is what was given last.
  form.elements.stdin.addEventListener("input", () => (inputFile.value = ""));
  // A long input must not make a submission too large.
  let isSubmission = false;
  form.addEventListener("submit", ({ submitter }) => (isSubmission = !submitter?.matches("#try-input")));
  form.addEventListener("formdata", ({ formData }) => isSubmission && formData.delete("stdin"));
}

if (section?.dataset.follow) follow(section.dataset.follow, latest);
