import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, defineSignal } from '@nexjob/core';
import * as v from 'valibot';

/** The first attempt at this page kills its worker. */
const FATAL_PAGE = 5;

export const documentSchema = v.object({ pages: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(50)) });

export const decisionSchema = v.object({ approved: v.boolean() });

export const decision = defineSignal({ name: 'decision', data: decisionSchema });

/** Stands in for a slow call to an OCR service. */
export const readPage = defineJob({
  name: 'read-page',
  throttle: [{ resource: 'ocr', maxConcurrent: 3 }],
  async execute(page: number, ctx) {
    await sleep(400 + 150 * (page % 3), undefined, { signal: ctx.signal });
    if (page === FATAL_PAGE && ctx.attempt === 1) process.kill(process.pid, 'SIGKILL');
    return { page, words: 200 + ((page * 37) % 90), attempt: ctx.attempt };
  },
});

/** Reads all the pages side by side, and then waits for someone to decide. While it waits it holds no worker. */
export const review = defineJob({
  name: 'review',
  input: documentSchema,
  async execute({ pages }, ctx) {
    let read = 0;
    const counts = await Promise.all(
      Array.from({ length: pages }, async (_, index) => {
        const result = await ctx.invoke(`page ${index + 1}`, readPage, index + 1);
        await ctx.step(`report page ${result.page}`, () => ctx.emit({ kind: 'page', ...result }));
        read++;
        ctx.reportProgress((100 * read) / pages, `${read} of ${pages} pages read`);
        return result.words;
      }),
    );
    const words = counts.reduce((sum, count) => sum + count);

    ctx.emit({ kind: 'question', words });
    const answer = await ctx.waitForSignal('approval', decision, { timeout: '3d' });
    if (!answer) return 'Nobody decided in time';
    return answer.data.approved ? `Published, with ${words} words` : 'Rejected';
  },
});
