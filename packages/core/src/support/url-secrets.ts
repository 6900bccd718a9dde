/** A URL of any scheme but `file:`, which stack frames use, or a path that has a query. */
const URL_TEXT = /(?<!file):\/\/[^\s"]+|(?<=\s)\/[^\s"?]*\?[\w.%-]+=[^\s"]*/g;
/** The user may be a token, so it is hidden too. A password may hold an unescaped `/`, `@` or `?`, but is not a port. */
const CREDENTIALS = /^:\/\/(?:[^/:?[]*:(?!\d+[/?])(?:[^?]*|[^@]*)|[^/?]*)@/;
/** A query, or a fragment that is written like one, without the punctuation that follows the URL in a sentence. */
const QUERY = /(\?|#(?=\w+=)).*[^'`)\]>.,;:\\]/;
/** SQL Server and Service Bus put their secrets after semicolons instead. */
const SETTING = /(;password=|;pwd=|SharedAccessKey=)[^;\s"]+/gi;

/**
 * Hides the credentials and the query of each URL in an error's text, since HTTP clients and database drivers quote
 * whole URLs. Call it before truncating the text, which could cut off the `@` that marks a password.
 */
export const withoutUrlSecrets = (text: string): string =>
  text.replace(SETTING, '$1***').replace(URL_TEXT, (url) => url.replace(CREDENTIALS, '://***@').replace(QUERY, '$1…'));
