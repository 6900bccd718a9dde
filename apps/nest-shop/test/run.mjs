// Runs Jest with a PostgreSQL server of its own. With a database at DATABASE_URL, `npx jest` does as well.
import { mkdirSync } from 'node:fs';
import { postgres } from '@nexjob/test-servers';
import { runCLI } from 'jest';

const server = await postgres();
process.env.DATABASE_URL = server.url;
// The repository's totals are read from this report.
mkdirSync('.reports', { recursive: true });
const { results } = await runCLI({ runInBand: true, json: true, outputFile: '.reports/vitest.json' }, ['.']);
await server.stop();
process.exitCode = results.success ? 0 : 1;
