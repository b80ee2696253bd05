// What the site keeps on a device: ticks that wait for a signal, and (in service-worker.js) pages.

const account = document.currentScript.dataset.account;
const QUEUE = `ticks:${account}`;
const RETRY_MS = 5000;

function showSignal(present) {
  document.getElementById("no-signal")?.toggleAttribute("hidden", present);
}

// Each tick is stored under its own key, so that two tabs never overwrite each other's.
// A browser that refuses storage keeps them for as long as the page is open.
const store = (() => {
  try {
    localStorage.probe = "";
    delete localStorage.probe;
    return localStorage;
  } catch {
    return {};
  }
})();
const keysOf = (prefix) => Object.keys(store).filter((key) => key.startsWith(prefix));

const tickQueue = {
  sending: false,

  waiting: () => keysOf(`${QUEUE}:`).map((key) => JSON.parse(store[key])).sort((a, b) => a.at - b.at),

  add(tick) {
    const key = `${QUEUE}:${tick.url}:${tick.id}`;
    store[key] = JSON.stringify({ ...tick, key, at: Date.now() });
    this.send();
  },

  async send() {
    if (this.sending || !this.waiting().length) return;
    this.sending = true;
    for (let tick; (tick = this.waiting()[0]) && (await deliver(tick)); ) {
      // It may have been changed again while it was on its way.
      if (store[tick.key] === JSON.stringify(tick)) delete store[tick.key];
      if (!this.waiting().length) afterTicks();
    }
    this.sending = false;
  },
};

// True once the server has had its say. A tick sets a value, so sending it twice does no harm.
async function deliver({ url, token, on }) {
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ [on ? "on" : "was"]: token }),
      headers: { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] },
      signal: AbortSignal.timeout(15000),
    });
    showSignal(true);
    if (response.status === 400) showFailure("server-failure");
    if (response.headers.has("HX-Redirect")) location.reload();
    return response.status === 204 || response.status === 400;
  } catch {
    showSignal(false);
    return false;
  }
}

// The list keeps its own copy up to date while it is open.
function afterTicks() {
  document.dispatchEvent(new Event("list-changed"));
  if (!document.getElementById("list")) keepPages();
}

async function keepPages() {
  (await navigator.serviceWorker?.ready)?.active.postMessage({ account });
}

function forgetTicks(except) {
  for (const key of keysOf("ticks:")) if (!key.startsWith(`${except}:`)) delete store[key];
}

if (account) {
  forgetTicks(QUEUE);
  navigator.serviceWorker?.register("/service-worker.js").then(keepPages, () => {});
  showSignal(navigator.onLine);
  tickQueue.send();
  setInterval(() => tickQueue.send(), RETRY_MS);
  addEventListener("offline", () => showSignal(false));
  addEventListener("online", () => {
    showSignal(true);
    tickQueue.send();
    keepPages();
  });
  document.addEventListener("visibilitychange", () => document.hidden || keepPages());
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && detail.requestConfig.verb === "post") keepPages();
  });
  document.addEventListener("submit", ({ target }) => {
    if (target.getAttribute("action")?.endsWith("/logout/")) forgetTicks();
  });
} else {
  // Ticks outlive a session that merely ran out, and arrive when the same account is back.
  window.caches?.delete("weekplate");
}
