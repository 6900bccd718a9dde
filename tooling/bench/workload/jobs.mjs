import assert from 'node:assert/strict';

/** The schema or key prefix that every library is given, and that stores/ clears. */
export const namespace = 'nexjob_bench';

export const batchSize = 1000;

const longestSilence = 20_000;

/** Milliseconds on the system's monotonic clock, which all processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export const perSecond = (count, milliseconds) => (count / milliseconds) * 1000;

/** The input of job `n`: about 190 bytes of JSON. */
export const input = (n, extra) => ({
  n,
  tenant: 'acme',
  to: 'someone@example.com',
  subject: 'Your order has shipped',
  body: 'Your parcel left our warehouse this morning and should be with you within two working days.',
  ...extra,
});

export const inputs = (count, first = 0) => Array.from({ length: count }, (_, index) => input(first + index));

/** Calls `send` with batches of inputs numbered from 0 to `count - 1`. */
export async function inBatches(count, send) {
  for (let first = 0; first < count; first += batchSize) {
    await send(inputs(Math.min(batchSize, count - first), first));
  }
}

/** Counts the runs of jobs numbered from 0 to `count - 1`. */
export function tally(count) {
  const runs = new Uint8Array(count);
  const { promise, resolve, reject } = Promise.withResolvers();
  let total = 0;
  let seen = 0;
  return {
    /** Resolves once every job has run. A lost job would mean waiting for ever, so a long silence rejects. */
    allSeen() {
      let seenBefore = seen;
      const watch = setInterval(() => {
        if (seen === seenBefore) reject(new Error(`${seen} of ${count} jobs ran, then none for ${longestSilence} ms.`));
        seenBefore = seen;
      }, longestSilence);
      return promise.finally(() => clearInterval(watch));
    },
    record(n) {
      total++;
      if (runs[n]++ === 0 && ++seen === count) resolve();
    },
    assertEachRanOnce() {
      assert.ok(seen === count && total === count, `${seen} of ${count} jobs ran, in ${total} runs.`);
    },
  };
}
