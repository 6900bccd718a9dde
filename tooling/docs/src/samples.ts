import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import type { Page, Sample } from './pages.js';
import { project } from './project.js';

const STAND_INS = join(import.meta.dirname, '../stand-ins.d.ts');

/** What NestJS needs. */
const DECORATORS = { experimentalDecorators: true, emitDecoratorMetadata: true };

const OPTIONS: ts.CompilerOptions = {
  ...DECORATORS,
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts'],
  module: ts.ModuleKind.NodeNext,
  types: ['node'],
  strict: true,
  skipLibCheck: true,
  noEmit: true,
};

const folderOf = ({ page }: Sample) => join(project, page.replace(/\W/g, '-'));

const asJavaScript = (file: string) => file.replace(/\.ts$/, '.js');

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** The names that a sample imports or declares at its top level. */
function namesIn({ code }: Sample): string[] {
  const names = new Set<string>();
  const visit = (node: ts.Node): void => {
    const { name } = node as ts.NamedDeclaration;
    if (name && ts.isIdentifier(name)) names.add(name.text);
    else if (name) visit(name);
    if (ts.isImportClause(node) && node.namedBindings) visit(node.namedBindings);
    const isList = ts.isNamedImports(node) || ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node);
    if (isList) node.elements.forEach(visit);
    else if (ts.isImportDeclaration(node) && node.importClause) visit(node.importClause);
    else if (ts.isVariableStatement(node)) node.declarationList.declarations.forEach(visit);
  };
  ts.createSourceFile('sample.ts', code, ts.ScriptTarget.Latest).statements.forEach(visit);
  return [...names];
}

/** Writes each sample as a module that imports what those above it declare. The additions go last, to keep the lines. */
function writeModules({ samples }: Page): [string, Sample][] {
  const declaredBy = new Map<string, Sample>();
  // Where a page shows a file twice, the other samples import the later one.
  const files = new Map(samples.map((sample) => [sample.file, sample]));
  const pathOf = (sample: Sample) =>
    join(folderOf(sample), sample.file && files.get(sample.file) === sample ? sample.file : `${sample.line}.ts`);
  return samples.map((sample) => {
    const own = namesIn(sample);
    for (const name of own) declaredBy.set(name, sample);
    const imports = [...declaredBy]
      .filter(([, origin]) => origin !== sample)
      .map(([name, origin]) => `import { ${name}$ as ${name} } from ${JSON.stringify(asJavaScript(pathOf(origin)))};`);
    const exports = `export { ${own.map((name) => `${name} as ${name}$`)} };`;
    const file = pathOf(sample);
    write(file, [sample.code, ...imports, exports].join('\n'));
    return [file, sample];
  });
}

/** A sample that begins with `// lib/x.ts` can be imported as `@/lib/x`, as in Next.js. */
function aliasesOf(modules: Map<string, Sample>): Record<string, string[]> {
  const named = [...modules].filter(([, { file }]) => file);
  return Object.fromEntries(named.map(([path, { file }]) => [`@/${file!.replace(/\.ts$/, '')}`, [path]]));
}

/** Compiles the samples of all these pages at once, and gives each error as `page:line message`. */
export function typeErrors(pages: readonly Page[]): string[] {
  const modules = new Map(pages.flatMap(writeModules));
  const program = ts.createProgram([STAND_INS, ...modules.keys()], { ...OPTIONS, paths: aliasesOf(modules) });
  const files = program.getRootFileNames().map((name) => program.getSourceFile(name));
  const diagnostics = files.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  return diagnostics.map(({ file, start = 0, messageText }) => {
    const sample = modules.get(file!.fileName);
    const line = (sample?.line ?? 1) + file!.getLineAndCharacterOfPosition(start).line;
    return `${sample?.page ?? file!.fileName}:${line} ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
}

/** Saves a sample in `folder`, as JavaScript. */
export function save({ code, file = 'sample.ts' }: Sample, folder: string): void {
  const compilerOptions = { ...DECORATORS, target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  write(join(folder, asJavaScript(file)), ts.transpileModule(code, { compilerOptions }).outputText);
}

/** Starts Node, and rejects unless it ends in time, with 0. */
export function node(cwd: string, args: string[], variables: Record<string, string> = {}) {
  // On SIGTERM an instance would stop gracefully, and a sample that hangs would pass.
  const limits = { timeout: 25_000, killSignal: 'SIGKILL' } as const;
  return promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, ...variables }, ...limits });
}

/** Runs a sample in a folder of its own. */
export async function run(sample: Sample, variables: Record<string, string>): Promise<void> {
  const folder = mkdtempSync(folderOf(sample));
  save(sample, folder);
  await node(folder, [asJavaScript(sample.file ?? 'sample.ts')], variables);
}
