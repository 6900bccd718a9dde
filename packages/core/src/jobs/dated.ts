/**
 * Most values that are not JSON are JSON with some dates and bigints. devalue's form is a JSON list, in which objects
 * and arrays hold the places of their members, so for those values it is built here, three times as fast.
 */

/** Anything larger is left to devalue, which stores repeated text once. */
const MOST_VALUES = 200;
const MOST_CHARACTERS = 8192;

/** Whether JSON gives this back as the number that it is. */
export const isJsonNumber = (value: unknown): boolean => Number.isFinite(value) && !Object.is(value, -0);

/** Text that devalue's `parse` reads back as this value, or `undefined` unless the value is small and simple. */
export function datedText(root: unknown): string | undefined {
  const list = [root];
  const objects: object[] = [];
  let characters = 0;
  const placeOf = (member: unknown) => list.push(member) - 1;

  function entryOf(value: object): object | undefined {
    const prototype = Object.getPrototypeOf(value);
    if (value instanceof Date)
      return prototype === Date.prototype && !Number.isNaN(value.getTime()) ? ['Date', value.toISOString()] : undefined;
    if (Array.isArray(value))
      return prototype === Array.prototype && value.length < MOST_VALUES ? Array.from(value, placeOf) : undefined;
    if (prototype !== Object.prototype || Object.getOwnPropertySymbols(value).length > 0) return undefined;
    const keys = Object.keys(value);
    if (keys.length >= MOST_VALUES || keys.includes('__proto__')) return undefined;
    const places: Record<string, unknown> = { ...value };
    for (const key of keys) {
      characters += key.length;
      places[key] = placeOf(places[key]);
    }
    return places;
  }

  for (let at = 0; at < list.length; at++) {
    const value = list[at];
    if (typeof value === 'string') characters += value.length;
    else if (typeof value === 'bigint') list[at] = ['BigInt', String(value)];
    else if (typeof value === 'object' && value !== null) {
      // What is shared must come back shared.
      list[at] = objects.includes(value) ? undefined : entryOf(value);
      objects.push(value);
    } else if (value !== null && typeof value !== 'boolean' && !isJsonNumber(value)) return undefined;
    if (list[at] === undefined || list.length > MOST_VALUES || characters > MOST_CHARACTERS) return undefined;
  }
  return JSON.stringify(list);
}
