/** The text of an SQL file. The build puts it in the bundle, so that an application's bundler has no file to miss. */
declare module '*.sql?raw' {
  const text: string;
  export default text;
}
