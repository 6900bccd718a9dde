// What the adapters share, so that every library is given the same jobs.

export const keyOf = ({ n }) => `order-${n}`;

export const tenantOf = ({ n }, tenants) => `tenant-${n % tenants}`;

/** Under `failing`, one job in ten throws. */
export const fails = ({ n }) => n % 10 === 3;

/** Long enough that no retry falls within a measurement. */
export const retryDelay = 600_000;

/** Long enough that no debounced job falls due during a measurement. */
export const debounceWait = 60_000;
