// Adds this phone's ticks to the purchases that a list came with. The sums are those of `Cover` on the server.

const TOLERANCE = 0.01;
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const held = (shares) => total(shares.map(([, share]) => share));

function spanOf(url) {
  const query = new URL(url, location.href).searchParams;
  return { first: query.get("first"), last: query.get("last") };
}

// Made on any list, sent or not.
function ownTicks() {
  const read = ({ id, url, fields, sent }) => (
    { ...JSON.parse(fields.on ?? fields.was), id, sent, on: "on" in fields, span: spanOf(url) }
  );
  // A tick without `seen` may have been merged with another, so no list would ever name its id.
  return queue.entries("/shopping/ticks/").map(read).filter((tick) => tick.seen || !tick.sent);
}

function lineOf(box, url, ticks) {
  const { key, sizes } = JSON.parse(box.value);
  const [need, counted, others] = JSON.parse(box.dataset.bought);
  const { first, last } = spanOf(url);
  const isWhole = (shares) => shares.length > 0 && held(shares) >= need - TOLERANCE;
  const unticked = (shares) => (isWhole(shares) ? unticked(shares.slice(0, -1)) : shares);

  let shares = counted;
  for (const tick of ticks.filter((tick) => tick.key === key)) {
    if (!tick.on) {
      shares = shares.filter(([id]) => !tick.seen?.includes(id));
    } else if (!others.includes(tick.id) && !counted.some(([id]) => id === tick.id)) {
      const here = Object.entries(tick.sizes ?? {}).filter(([day]) => first <= day && day <= last);
      // It bought all that its own list lacked, and so all that a part of that list lacks.
      const rest = tick.span.first <= first && last <= tick.span.last ? need - held(shares) : 0;
      const share = Math.max(held(here), rest);
      if (here.length || share > 0 || key.startsWith("item:")) shares = [...shares, [tick.id, share]];
    }
  }

  const withdrawing = (some) => ({ was: JSON.stringify({ key, seen: some.map(([id]) => id) }) });
  return {
    isWhole: isWhole(shares),
    have: held(shares),
    untick: () => withdrawing(shares.slice(unticked(shares).length)),
    clear: () => withdrawing(shares),
    // The page gave whole packs for what it knew to be lacking. If that has changed, the exact rest is bought.
    tick() {
      const isAsGiven = Math.abs(held(shares) - held(unticked(counted))) < TOLERANCE;
      const scale = isAsGiven ? 1 : (need - held(shares)) / (total(Object.values(sizes)) || 1);
      const bought = Object.entries(sizes).map(([day, size]) => [day, size * scale]);
      return { on: JSON.stringify({ key, sizes: Object.fromEntries(bought), seen: [] }) };
    },
  };
}
