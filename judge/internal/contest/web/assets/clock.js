// Runs the countdown by the server's clock, and shows times in the reader's own zone.
import { refresh } from "./live.js";

const timeFormat = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hour12: false };
// Times are in the page's language, as the reader's region writes it.
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang.split("-")[0]) ?? lang;

let skew = 0;

function synchronise(page) {
  const clock = page.getElementById("clock");
  if (clock) skew = Date.parse(clock.dataset.now) - Date.now();
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, timeFormat);
  }
}

const secondsInADay = 24 * 3600;
const inUnit = (count, unit) => count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
const inDays = (days, hours) => `${inUnit(days, "day")} ${inUnit(hours, "hour")}`;

// tick returns the seconds that are left, if anything is counted down.
function tick() {
  const countdown = document.querySelector("[data-until]");
  if (!countdown) return;
  const left = Math.ceil((Date.parse(countdown.dataset.until) - Date.now() - skew) / 1000);
  const twoDigits = (part) => String(Math.max(0, Math.floor(part))).padStart(2, "0");
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(twoDigits);
  const days = Math.floor(left / secondsInADay);
  const span = days < 2 ? `${hours}:${minutes}:${seconds}` : inDays(days, Math.floor(left / 3600) % 24);
  countdown.textContent = countdown.dataset.text.replace("{}", span);
  return left;
}

function showTimes(page) {
  synchronise(page);
  showLocalTimes();
  tick();
}

showTimes(document);
document.addEventListener("refreshed", (event) => showTimes(event.detail));
setInterval(() => tick() <= 0 && refresh(), 1000);
