import type { Command } from 'commander';
import { UsageError } from '../errors.js';
import type { Session } from '../session.js';
import { load } from '../store/packages.js';
import { providerFor } from '../store/providers.js';

interface SqlProvider {
  migrationSql(options: { schema: string | undefined }): string;
}

/** `nexjob migrate`. */
export function addMigrate(program: Command, session: Session): void {
  program
    .command('migrate')
    .description('create the store, or bring it up to date')
    .option('--sql', 'print the SQL instead, without connecting (PostgreSQL and SQL Server)')
    .option('--force', 'migrate even though live nodes of an older release will be locked out')
    .action(async ({ sql: printOnly, force = false }: { sql?: boolean; force?: boolean }) => {
      const { provider, namespace } = providerFor(session.options);
      if (!printOnly) {
        await session.open({ migrate: true, force, logger: session.logger('info') });
        return session.answer({ provider: provider.name, upToDate: true }, () => ['The store is up to date.']);
      }
      if (provider.namespace !== 'schema')
        throw new UsageError(`${provider.name} has no SQL to print. Leave --sql out`);
      const sql = (await load<SqlProvider>(provider.name)).migrationSql({ schema: namespace });
      session.answer({ provider: provider.name, sql }, () => sql.split('\n'));
    });
}
