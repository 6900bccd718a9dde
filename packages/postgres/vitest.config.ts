import preset from '@nexjob/vitest-config';

const { NEXJOB_TEST_POSTGRES_ALSO: version, NEXJOB_TEST_POSTGRES_VERSION, NEXJOB_TEST_POSTGRES_URL } = process.env;
const again = version && version !== NEXJOB_TEST_POSTGRES_VERSION && !NEXJOB_TEST_POSTGRES_URL;

/** The suite on a second version of the server, in the same report. What it leaves out sends no SQL of its own. */
const secondVersion = {
  test: {
    ...preset.test,
    name: `PostgreSQL ${version}`,
    env: { ...preset.test.env, NEXJOB_TEST_POSTGRES_VERSION: version },
    exclude: ['test/{contract-pgbouncer,options}.test.ts'],
  },
};

export default again
  ? { test: { ...preset.test, projects: [{ test: { ...preset.test, name: 'PostgreSQL' } }, secondVersion] } }
  : preset;
