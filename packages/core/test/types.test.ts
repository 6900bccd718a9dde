import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

test('types are inferred, and misuse does not compile', { timeout: 120_000 }, () => {
  const options = {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.esnext.d.ts'],
    types: ['node'],
  };
  const host = ts.createCompilerHost(options);
  const files = ['types', 'stored-types'].map((name) => fileURLToPath(new URL(`fixtures/${name}.ts`, import.meta.url)));
  const program = ts.createProgram(files, options, host);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe('');
});
