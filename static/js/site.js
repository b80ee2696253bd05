// Small comforts. Every form works without this file.

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu"));
  target.closest("[data-dismiss]")?.closest(".toast").remove();
  if (target.closest("[data-print]")) window.print();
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
  if (target.matches(".menu[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
}, true);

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
    if (node.tabIndex < 0) node.tabIndex = -1;
    (node.matches(".menu") ? node.querySelector("summary") : node).focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
  }
});

// A screen reader hears the newest answer of a conversation, which arrives inside a larger swap.
const newestAnswer = () => document.querySelector("[data-announce] > :last-child:not(.user) p")?.textContent;
let announced = newestAnswer();
document.addEventListener("htmx:afterSettle", () => {
  if (newestAnswer() === announced) return;
  announced = newestAnswer();
  document.getElementById("announcer").textContent = announced ?? "";
});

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
