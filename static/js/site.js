// Small comforts. Every form works without this file.

for (const input of document.querySelectorAll("[data-time-zone]")) {
  const before = input.value;
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A list that lacks this zone would be left with nothing chosen.
  input.value ||= before;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu"));
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  if (target.closest("[data-print]")) window.print();
});

// A menu that the keyboard has left would hide what has the focus.
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab") closeMenus(target.closest(".menu"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.target.closest(".menu")?.querySelector("summary").focus();
    closeMenus();
  }
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("[data-enter-sends]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

// An open menu is brought clear of the bars at the foot of the screen.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".menu[open]:not(.decide *)")) target.lastElementChild.scrollIntoView({ block: "nearest" });
}, true);

// A conversation that is too long for the side column shows its end, where the box is.
document.addEventListener("htmx:load", () => {
  const talk = document.querySelector("#conversation.aside");
  if (talk) talk.scrollTop = talk.scrollHeight;
});

// After a swap, focus returns to the element that had it, or else to the nearest thing around it that is left.
let focusTrail = [];
document.addEventListener("htmx:beforeSwap", () => {
  focusTrail = [];
  for (let node = document.activeElement; node && node !== document.body; node = node.parentElement) {
    if (node.id) focusTrail.push(node.id);
  }
});
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement !== document.body) return;
  for (const id of focusTrail) {
    const node = document.getElementById(id);
    if (!node) continue;
    const target = node.matches("details") ? node.querySelector("summary") : node;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
  }
});

// A swap replaces live regions along with everything else, so its news is told from one that stays:
// the newest answer of a conversation, and whatever is new among the parts marked `data-announce`.
const spoken = (node) => node.innerText.replace(/\s+/g, " ").trim();
const answers = () => [...document.querySelectorAll(".chat > :not(.user) > p:first-of-type")];
const marked = () => [...document.querySelectorAll("[data-announce]")].map(spoken);
const talk = () => `${answers().length} ${answers().at(-1)?.textContent}`;
let told = { talk: talk(), marked: marked() };
document.addEventListener("htmx:afterSettle", () => {
  const before = told;
  told = { talk: talk(), marked: marked() };
  const answer = told.talk === before.talk ? [] : answers().slice(-1).map(spoken);
  const news = [...answer, ...told.marked.filter((text) => !before.marked.includes(text))];
  if (news.length) document.getElementById("announcer").textContent = news.join("\n");
});

// A message that is being typed outlives a press on another button, and a visit to another page of this tab.
// Sending it ends that, unless it could not be sent.
const drafts = (root = document) => root.querySelectorAll?.("[data-enter-sends]") ?? [];
const draftKey = (box) => `draft:${location.pathname}:${box.name}`;
function inThisTab(act) {
  try {
    act(sessionStorage);
  } catch {
    // A browser may refuse storage.
  }
}
function keepDrafts() {
  for (const box of drafts()) inThisTab((tab) => tab.setItem(draftKey(box), box.value));
}
function restoreDrafts() {
  for (const box of drafts()) inThisTab((tab) => (box.value ||= tab.getItem(draftKey(box)) ?? ""));
}
for (const name of ["input", "htmx:sendError", "htmx:responseError"]) document.addEventListener(name, keepDrafts);
document.addEventListener("submit", ({ target }) => {
  for (const box of drafts(target)) inThisTab((tab) => tab.removeItem(draftKey(box)));
}, true);
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  restoreDrafts();
  if (detail.xhr?.status >= 400) keepDrafts();
});
restoreDrafts();

function showFailure(kind) {
  const toast = document.getElementById(kind).content.cloneNode(true);
  document.getElementById("toasts").replaceChildren(toast);
}
document.addEventListener("htmx:sendError", () => showFailure("no-connection"));
document.addEventListener("htmx:responseError", () => showFailure("server-failure"));

// Good news leaves by itself. A refusal stays until it is dismissed or replaced.
htmx.onLoad(() => {
  for (const toast of document.querySelectorAll(".toast:not(.error)")) {
    setTimeout(() => toast.remove(), 4000 + 40 * toast.textContent.trim().length);
  }
});
