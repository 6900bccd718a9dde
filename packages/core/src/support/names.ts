const folded = (name: string) => name.trim().toLowerCase();

/** The known name that was surely meant, if `given` is unknown and differs from it only in case or outer spaces. */
export function meantBy(given: string, known: readonly string[]): string | undefined {
  return known.includes(given) ? undefined : known.find((name) => folded(name) === folded(given));
}
