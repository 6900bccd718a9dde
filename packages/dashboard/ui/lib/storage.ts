/** A browser that blocks storage throws on any use of it, and so does one whose storage is full. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
