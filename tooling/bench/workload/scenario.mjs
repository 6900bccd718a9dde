// Shorthands for declaring scenarios.

/** A scenario's `sizes` when every library gets the same one. `peers` lists the peers on each store. */
export const sameSize = (size, peers) =>
  Object.fromEntries(
    Object.entries(peers).map(([store, names]) => [
      store,
      Object.fromEntries(['nexjob', ...names].map((name) => [name, size])),
    ]),
  );

export const rateRow = (title) => ({ title, figure: 'rate', unit: 'jobs/s' });

export const timeRow = (title, figure) => ({ title, figure, unit: 'ms', lowerIsBetter: true });
