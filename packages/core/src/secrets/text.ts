// Finds secrets inside text: a log line's fields, an error, or a message that is JSON, XML or a query string.

/** Matches what comes just before a value: `name=` or `name:`, an XML tag, the user in a URL, or `Bearer `. */
const BEFORE_VALUE =
  /(?<![\w-])(?<key>[\w-]{1,80})(?:\\{0,7}["'`])?[ \t]{0,8}(?:=>|=|:(?!\/\/))\s{0,40}|<(?:\w{1,40}:)?(?<tag>[\w-]{1,80})>|(?<url>:\/\/[^\s:/@"']{0,200}:)(?=[^\s/"']{1,500}@)|\bBearer (?=[\w.~+/-]{12})/g;
const QUOTE = /\\{0,7}["'`]/y;
const UP_TO = { tag: /(?:<!\[CDATA\[)?[^<]*/y, url: /[^\s/"']+(?=@)/y };
const SCHEME = /(?:Bearer|Basic|Token) /iy;

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? '';
}

/** Finds the closing quote, or the end of the text if it was truncated before one. */
function endOfQuoted(text: string, quote: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text.startsWith(quote, at)) return at;
    if (text[at] === '\\') at++;
  }
  return text.length;
}

/** Finds the end of a value without quotes, which is one word or a bracketed group such as `Map(1) { … }`. */
function endOfUnquoted(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at]!;
    const quote = depth > 0 ? matchAt(QUOTE, text, at) : '';
    if (quote) at = endOfQuoted(text, quote, at + quote.length) + quote.length - 1;
    else if ('{[('.includes(character) || text.startsWith('<Buffer', at)) depth++;
    else if ('}])'.includes(character) || (character === '>' && depth > 0 && text[at - 1] !== '=')) {
      if (--depth < 0) return at;
    } else if (depth === 0 && /[\s,;&"'`]/.test(character) && !/^ [{[]/.test(text.slice(at, at + 2))) return at;
  }
  return text.length;
}

function valueAt(text: string, at: number, { tag, url }: Record<string, string | undefined>): [number, number] {
  if (tag || url) return [at, at + matchAt(tag ? UP_TO.tag : UP_TO.url, text, at).length];
  const quote = matchAt(QUOTE, text, at);
  if (quote) return [at + quote.length, endOfQuoted(text, quote, at + quote.length)];
  const start = at + matchAt(SCHEME, text, at).length;
  return [start, endOfUnquoted(text, start)];
}

/** Replaces each value whose name `isSecret`. It reads the text once. */
export function replaceSecrets(
  text: string,
  isSecret: (key: string) => boolean,
  hide: (secret: string) => string,
): string {
  let shown = '';
  let copied = 0;
  for (let from = 0; ; ) {
    BEFORE_VALUE.lastIndex = from;
    const found = BEFORE_VALUE.exec(text);
    if (!found) return shown + text.slice(copied);
    const groups = found.groups!;
    from = found.index + found[0].length;
    if (!isSecret(groups.key ?? groups.tag ?? (groups.url ? 'password' : 'authorization'))) continue;
    const [start, end] = valueAt(text, from, groups);
    if (end === start) continue;
    shown += text.slice(copied, start) + hide(text.slice(start, end));
    copied = from = end;
  }
}

/** Replaces the start of a secret, of at least `shortest` characters, where text was truncated in the middle of it. */
export function replaceTruncated(
  text: string,
  secret: string,
  shortest: number,
  hide: (part: string) => string,
): string {
  const head = secret.slice(0, shortest);
  return text.replace(/[^…]*(?:…|$)/g, (piece) => {
    let at = piece.endsWith('…') ? piece.indexOf(head) : -1;
    while (at >= 0 && !secret.startsWith(piece.slice(at, -1))) at = piece.indexOf(head, at + 1);
    return at < 0 ? piece : `${piece.slice(0, at)}${hide(piece.slice(at, -1))}…`;
  });
}
