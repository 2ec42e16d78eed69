// Gives each sample in a statement a button that copies it whole, and a link to its file.
import "./copy.js";

const template = document.getElementById("sample-tools");
const links = () => [...document.querySelectorAll("#samples [data-file]")];

// A box cuts a long text, and spells out what cannot be shown.
const mayDiffer = (text) => /[…\\]|^\(/.test(text);

// The first click fetches the file. A browser that then no longer lets the page copy does so at the second.
function copyFrom(address, button) {
  const whole = document.createElement("pre");
  whole.hidden = true;
  whole.id = `${button.dataset.copy}-whole`;
  button.addEventListener("click", async (event) => {
    if (whole.isConnected) return;
    event.stopPropagation();
    const response = await fetch(address).catch(() => null);
    if (!response?.ok || response.redirected) {
      button.textContent = button.dataset.failed;
      return;
    }
    whole.textContent = await response.text();
    button.after(whole);
    button.dataset.copy = whole.id;
    button.textContent = template.content.querySelector("button").textContent;
    button.click();
  });
}

function addTools(box, index) {
  if (box.querySelector(".sample-bar")) return;
  const [heading, text] = [box.querySelector("h3"), box.querySelector("pre")];
  const tools = template.content.firstElementChild.cloneNode(true);
  const [button, link] = tools.children;
  const address = links().find(({ dataset }) => dataset.file === box.dataset.file)?.href;
  text.id = `sample-${index}`;
  heading.id = `${text.id}-name`;
  button.dataset.copy = text.id;
  for (const tool of [button, link]) tool.setAttribute("aria-describedby", heading.id);
  if (address) link.href = address;
  else link.remove();
  if (address && mayDiffer(text.textContent)) copyFrom(address, button);

  const bar = document.createElement("div");
  bar.className = "sample-bar";
  bar.append(heading, tools);
  box.prepend(bar);
}

const addAllTools = () => document.querySelectorAll(".statement .sample > div").forEach(addTools);

addAllTools();
document.addEventListener("refreshed", addAllTools); // It may have brought the statement anew.
