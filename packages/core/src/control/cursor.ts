import * as v from 'valibot';

/** The opaque text from which a caller's next page goes on at this position. */
export const cursorFor = (position: unknown): string => Buffer.from(JSON.stringify(position)).toString('base64url');

/** Reads a cursor back into a position that has this schema. */
export function cursorOption<TPosition>(position: v.GenericSchema<unknown, TPosition>) {
  const read = (cursor: unknown) =>
    v.safeParse(v.pipe(v.string(), v.parseJson(), position), Buffer.from(String(cursor), 'base64url').toString());
  return v.pipe(
    v.custom<string>((cursor) => read(cursor).success, 'must come from an earlier page'),
    v.transform((cursor) => read(cursor).output as TPosition),
  );
}
