// Keeps the latest message in view and the side panel open. The chat works without this file.

let panelIsOpen = matchMedia("(min-width: 900px)").matches;
let draft = "";

function showLatest() {
  document.getElementById("understood").open = panelIsOpen;
  const latest = document.getElementById("latest");
  // A proposal is read from its top. Otherwise the question sits just above the replies.
  if (document.querySelector(".proposal")) latest.scrollIntoView({ block: "start" });
  else document.querySelector(".talk").scrollIntoView({ block: "end" });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  panelIsOpen = document.getElementById("understood").open;
  // What is typed while a reply is on its way survives its arrival.
  draft = detail.requestConfig.verb === "get" ? document.getElementById("message").value : "";
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "chat") return;
  if (draft) document.getElementById("message").value = draft;
  showLatest();
});
showLatest();
