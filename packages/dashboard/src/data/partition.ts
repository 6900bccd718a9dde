import { Refusal } from '../refusal.js';

const MOST_PARTS = 100_000;

const isPlain = (value: unknown) => ['string', 'number', 'bigint'].includes(typeof value);

/** What an edited input has in each of the places where the original had this text. */
function replacementsOf(text: string, original: unknown, edited: unknown): Set<string | undefined> {
  const found = new Set<string | undefined>();
  const pairs: [unknown, unknown][] = [[original, edited]];
  for (const [before, after] of pairs) {
    if (isPlain(before) && String(before) === text) found.add(isPlain(after) ? String(after) : undefined);
    if (typeof before !== 'object' || before === null || ArrayBuffer.isView(before)) continue;
    if (pairs.length > MOST_PARTS) continue;
    for (const [key, part] of Object.entries(before)) pairs.push([part, Object(after)[key]]);
  }
  return found;
}

/**
 * The partition for an edited copy of a job. The job's own `partition` function is not here, so it follows the field
 * of the input that held the old partition. Where that leaves any doubt, the operator has to say.
 */
export function partitionOfCopy(
  { input, partition }: { input: unknown; partition: string | undefined },
  edited: unknown,
  comesFromInput: boolean,
): string | undefined {
  if (partition === undefined || edited === input) return partition;
  const found = replacementsOf(partition, input, edited);
  if (found.size === 0 && !comesFromInput) return partition;
  const [only] = found;
  if (found.size === 1 && only) return only;
  throw new Refusal(400, '"partition" is needed, since the edited input does not show which one the job belongs in');
}
