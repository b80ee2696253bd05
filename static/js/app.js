// Says when there is no signal, and has service-worker.js keep the pages. queue.js keeps what waits to be sent.

function showSignal(present) {
  document.getElementById("no-signal")?.toggleAttribute("hidden", present);
}

async function keepPages() {
  (await navigator.serviceWorker?.ready)?.active.postMessage({ account });
}

if (account) {
  navigator.serviceWorker?.register("/service-worker.js").then(keepPages, () => {});
  showSignal(navigator.onLine);
  document.addEventListener("queue:signal", ({ detail }) => showSignal(detail));
  document.addEventListener("queue:refused", () => showFailure("server-failure"));
  // The list keeps its own copy up to date while it is open.
  document.addEventListener("queue:sent", () => document.getElementById("list") || keepPages());
  addEventListener("offline", () => showSignal(false));
  addEventListener("online", () => {
    showSignal(true);
    keepPages();
  });
  document.addEventListener("visibilitychange", () => document.hidden || keepPages());
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && detail.requestConfig.verb === "post") keepPages();
  });
} else {
  window.caches?.delete("weekplate");
  inThisTab((tab) => tab.clear());
}
