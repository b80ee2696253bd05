// With a mouse, a meal is dragged onto the same meal of another day. Its menu does the same everywhere.

let dragged;
const slotAt = (node) => (node.closest ? node : node.parentElement).closest("[data-meal]");
const kindOf = (slot) => slot.dataset.meal.split(" ")[1];
const takes = (slot) => dragged && slot && slot !== dragged && kindOf(slot) === kindOf(dragged);

function mark(name, slots) {
  for (const slot of document.querySelectorAll("[data-meal]")) slot.classList.toggle(name, slots.includes(slot));
}

// On a touch screen, a long press is left to the browser.
document.addEventListener("pointerover", ({ target, pointerType }) => {
  const slot = slotAt(target);
  if (slot) slot.draggable = pointerType === "mouse" && Boolean(slot.querySelector("a.dish"));
});

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = slotAt(target)?.draggable && slotAt(target);
  if (!dragged) return;
  dataTransfer.effectAllowed = "move";
  dataTransfer.setData("text/plain", dragged.querySelector(".dish").textContent);
  mark("takes", [...document.querySelectorAll("[data-meal]")].filter(takes));
});

for (const name of ["dragenter", "dragover"]) {
  document.addEventListener(name, (event) => {
    const slot = slotAt(event.target);
    mark("over", takes(slot) ? [slot] : []);
    if (takes(slot)) event.preventDefault();
  });
}

document.addEventListener("drop", (event) => {
  const slot = slotAt(event.target);
  if (!takes(slot)) return;
  event.preventDefault();
  const form = document.getElementById("move");
  form.elements.meal.value = dragged.dataset.meal;
  form.elements.to.value = slot.dataset.meal;
  form.requestSubmit();
});

document.addEventListener("dragend", () => {
  dragged = null;
  mark("takes", []);
  mark("over", []);
});
