// The list shows other people's ticks by itself. Its own go through the queue, signal or not.

const LOOK_EVERY_MS = 3000;
const form = document.getElementById("ticks");
const list = () => document.getElementById("list");
const boxes = (root = list()) => [...root.querySelectorAll("[name=on]")];
let changes = 0;

function showTicks() {
  const own = ownTicks();
  for (const box of boxes()) {
    const line = lineOf(box, form.action, own);
    box.checked = line.isWhole;
    box.indeterminate = !line.isWhole && line.have > 0;
  }
  const all = boxes().length;
  const ticked = boxes().filter((box) => box.checked).length;
  const status = form.querySelector("[data-count]");
  const { count, done } = status.dataset;
  const text = ticked === all ? done : count.replace("[ticked]", ticked).replace("[all]", all);
  if (status.textContent !== text) status.textContent = text;
  status.parentElement.hidden = !all;
}

// Where only ticks differ the rows stay, so that nothing moves under a thumb.
function adopt(fresh) {
  const shown = list();
  if (fresh.textContent.replace(/\s+/g, "") === shown.textContent.replace(/\s+/g, "")) {
    shown.dataset.etag = fresh.dataset.etag;
    for (const { id, value, dataset } of boxes(fresh)) {
      const box = document.getElementById(id);
      if (!box) return replace(shown, fresh);
      box.value = value;
      box.dataset.bought = dataset.bought;
    }
  } else {
    replace(shown, fresh);
  }
}

function replace(shown, fresh) {
  const open = [...shown.querySelectorAll("details[open]")].map((details) => details.id);
  const focused = shown.contains(document.activeElement) && document.activeElement;
  const near = focused && (focused.id || focused.closest("li")?.querySelector("[id]")?.id);
  shown.replaceWith(fresh);
  for (const details of fresh.querySelectorAll("details")) details.open = open.includes(details.id);
  if (!focused) return;
  fresh.tabIndex = -1;
  (document.getElementById(near) ?? fresh).focus({ preventScroll: true });
}

async function look() {
  const before = ++changes;
  try {
    const { url, etag } = list().dataset;
    const headers = { "Weekplate-Seen": etag, "Weekplate-Keep": "1" };
    const response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(15000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("list");
    showSignal(true);
    // An answer that was on its way while a tick arrived would take that tick off the screen.
    if (fresh && before === changes) adopt(fresh);
    showTicks();
  } catch {
    showSignal(false);
  }
}

async function keepLooking() {
  if (!document.hidden) await look();
  setTimeout(keepLooking, LOOK_EVERY_MS);
}

function asText() {
  const lines = (root) => [...root.querySelectorAll("[data-text]")]
    .filter((line) => !line.querySelector(":checked"))
    .map((line) => `- ${line.dataset.text || line.textContent.trim()}`);
  const parts = [...list().querySelectorAll("[role=alert], section")]
    .filter((part) => lines(part).length)
    .map((part) => [part.querySelector("h2")?.textContent, ...lines(part)].filter(Boolean).join("\n"));
  const title = `${document.querySelector("h1").textContent}\n${document.getElementById("dates").textContent}`;
  return [title, ...parts].join("\n\n");
}

form.addEventListener("change", ({ target }) => {
  if (target.name !== "on") return;
  const line = lineOf(target, form.action, ownTicks());
  // Another tab may have got there first.
  if (target.checked !== line.isWhole) queue.add(form.action, target.checked ? line.tick() : line.untick());
  showTicks();
});

document.getElementById("unbuy").addEventListener("submit", (event) => {
  event.preventDefault();
  const box = event.submitter.closest("li").querySelector("[name=on]");
  queue.add(form.action, lineOf(box, form.action, ownTicks()).clear());
  showTicks();
});

document.addEventListener("queue:sent", () => document.dispatchEvent(new Event("list-changed")));
addEventListener("storage", showTicks);
addEventListener("pageshow", showTicks);

document.addEventListener("list-changed", ({ target }) => {
  if (target.id === "add") target.reset();
  // Whatever the server now says is shown, even if that is what it said before.
  list().dataset.etag = "";
  look();
});

// Without a clipboard, as on a plain http address, the link opens the same text as a page.
document.getElementById("copy").addEventListener("click", async (event) => {
  if (!navigator.clipboard) return;
  const link = event.currentTarget;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(asText());
  } catch {
    return location.assign(link.href);
  }
  closeMenus();
  const toast = Object.assign(document.createElement("div"), { className: "toast" });
  toast.textContent = link.dataset.done;
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 4000);
});

showTicks();
keepLooking();
