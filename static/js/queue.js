// Changes made on this device, kept until the server has them. Any page can add one, signal or not:
//
//   queue.add(url, fields)   POSTs the fields in turn, with `id` and `waited` (see forms/queued.py)
//   queue.entries(path)      what was added for that path, oldest first: { id, url, fields, sent }
//
// An entry may arrive twice, so the server must ignore an id that it has had. It answers 204, or 400 to refuse.
// Sent entries stay a while, since a saved page can be older than they are: a page shows those whose ids it
// does not list. The document hears `queue:sent`, `queue:refused`, and `queue:signal` with true or false.

const account = document.currentScript.dataset.account;

// Its keys are "subject:account:…", and go when that account signs out or another signs in.
// A browser that refuses storage keeps them for as long as the page is open.
const deviceStore = (() => {
  try {
    localStorage.probe = "";
    delete localStorage.probe;
    return localStorage;
  } catch {
    return {};
  }
})();

const queue = (() => {
  const PREFIX = `queue:${account}:`;
  const RETRY_MS = 5000;
  const PATIENCE_MS = 15000;
  const REMEMBER_MS = 14 * 24 * 3600 * 1000;
  const REFUSALS = [400, 404, 413, 422];
  let sending = false;

  // Each entry is stored under its own key, so that two tabs never overwrite each other's.
  const keysOf = (prefix) => Object.keys(deviceStore).filter((key) => key.startsWith(prefix));
  const all = () => keysOf(PREFIX).map((key) => JSON.parse(deviceStore[key])).sort((a, b) => a.place - b.place);
  const save = (entry) => (deviceStore[PREFIX + entry.id] = JSON.stringify(entry));
  const next = () => all().find((entry) => !entry.sent);
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`queue:${name}`, { detail }));

  // crypto.randomUUID is missing on a plain http address.
  function newId() {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  function add(url, fields) {
    const entry = { id: newId(), url, fields, at: Date.now(), place: (all().at(-1)?.place ?? 0) + 1 };
    save(entry);
    send();
    return entry;
  }

  async function send() {
    if (sending || !next()) return;
    sending = true;
    try {
      for (let entry; (entry = next()) && (await deliver(entry)); ) if (!next()) tell("sent");
    } finally {
      sending = false;
    }
  }

  // True once the server has had its say.
  async function deliver(entry) {
    const { id, url, fields, at } = entry;
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ ...fields, id, waited: Math.round((Date.now() - at) / 1000) }),
      headers: { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] },
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(() => null);
    tell("signal", Boolean(response));
    if (response?.headers.has("HX-Redirect")) {
      location.reload();
      return false;
    }
    if (REFUSALS.includes(response?.status)) {
      delete deviceStore[PREFIX + id];
      tell("refused", entry);
      return true;
    }
    // Signing out may have cleared it meanwhile.
    if (response?.status === 204 && deviceStore[PREFIX + id]) save({ ...entry, sent: Date.now() });
    return response?.status === 204;
  }

  function forget(isKept = () => false) {
    for (const key of keysOf("")) if (/^\w+:\d+:/.test(key) && !isKept(key)) delete deviceStore[key];
  }

  // Entries outlive a session that merely ran out, and arrive when the same account is back.
  if (account) {
    // The first release kept its unsent ticks in another shape.
    const ticks = keysOf(`ticks:${account}:`).map((key) => JSON.parse(deviceStore[key])).sort((a, b) => a.at - b.at);
    for (const { url, token, on } of ticks) add(url, { [on ? "on" : "was"]: token });
    forget((key) => key.split(":")[1] === account && !key.startsWith("ticks:"));
    for (const { id, sent } of all()) if (sent < Date.now() - REMEMBER_MS) delete deviceStore[PREFIX + id];
    send();
    setInterval(send, RETRY_MS);
    addEventListener("online", send);
    document.addEventListener("submit", ({ target }) => {
      if (target.getAttribute("action")?.endsWith("/logout/")) forget();
    });
  }

  const pathOf = (url) => new URL(url, location.href).pathname;
  return { add, entries: (path) => all().filter((entry) => pathOf(entry.url) === path) };
})();
