import { inspect } from 'node:util';
import { ConfigurationError } from '@nexjob/core';
import { expect, test } from 'vitest';
import { connectionConfig, migrationSql, sqlServerStorage } from '../src/index.js';

const LOGIN = 'User Id=app;Password=hunter2';

test("reads a string as Azure's portal gives it", () => {
  const text = `Server=tcp:db.example.com,1433;Initial Catalog=app;Persist Security Info=False;User ID=app;
    Password="a;""b'=";MultipleActiveResultSets=False;Encrypt=True;TrustServerCertificate=False;Connection Timeout=30;\r\n`;
  expect(connectionConfig(`\ufeff${text}`)).toEqual({
    server: 'db.example.com',
    authentication: { type: 'default', options: { userName: 'app', password: `a;"b'=` } },
    options: {
      port: 1433,
      database: 'app',
      encrypt: true,
      trustServerCertificate: false,
      connectTimeout: 30_000,
      connector: expect.any(Function),
    },
  });
});

test.each([
  ['Data Source=.\\SQLEXPRESS', { server: 'localhost', options: { instanceName: 'SQLEXPRESS' } }],
  ['SERVER = (local) , 14330', { server: 'localhost', options: { port: 14330 } }],
  ['addr=db\\one,1500', { server: 'db', options: { port: 1500 } }],
  ['Server=[::1],1433', { server: '::1', options: { port: 1433 } }],
  [
    'Server=db;Trust Server Certificate=yes;Encrypt=Optional',
    { options: { trustServerCertificate: true, encrypt: false } },
  ],
  ['Server=db;Encrypt=Strict;Host Name In Certificate=x', { options: { encrypt: 'strict', serverName: 'x' } }],
  [
    'Server=db;Authentication=Active Directory Managed Identity',
    { authentication: { type: 'azure-active-directory-msi-vm', options: { clientId: 'app' } } },
  ],
])('reads %s', (text, expected) => {
  expect(connectionConfig(`${text};${LOGIN}`)).toMatchObject(expected);
  expect(sqlServerStorage({ connectionString: `${text};${LOGIN}` }).name).toBe('sqlserver');
});

test.each([
  [{}, '"connectionString" or "config" is required'],
  [{ connectionString: `Server=db;${LOGIN}`, config: { server: 'db' } }, 'not both'],
  [{ config: { authentication: { type: 'default', options: { password: 'hunter2' } } } }, '"config.server"'],
  [{ config: `Server=db;${LOGIN}` }, 'must be a tedious configuration'],
  [{ config: { server: 'db' }, schema: 'jobs ' }, 'trailing spaces'],
  [{ config: { server: 'db' }, shema: 'jobs' }, 'shema'],
  ...[
    ['mssql://app:hunter2@db/app', 'must look like Server='],
    [LOGIN, 'has no "Server"'],
    ['Server=db;Password=hunter2', 'has no "User Id"'],
    ['Server=db;User Id=app;Password=a;hunter2=b', 'after "Password"'],
    ['Server=db;User Id=app;Password=a;hunter2', 'after "Password"'],
    ['Server=db;User Id=app;Password="hunter2', 'misplaced quote'],
    ['Server=db Password=hunter2;User Id=app', 'must give "Server" as'],
    [`Server=(localdb)\\MSSQLLocalDB;${LOGIN}`, 'LocalDB'],
    [`Server=db,99999;${LOGIN}`, 'port'],
    [`Server=db;TrustServerCertificate=flase;${LOGIN}`, '"TrustServerCertificate" one of'],
    [`Server=db;ApplicationIntent=ReadOnly;${LOGIN}`, 'one of: ReadWrite'],
    ['Server=db;Trusted_Connection=True', 'Integrated Security'],
  ].map(([connectionString, message]) => [{ connectionString }, message]),
])('refuses %j by name, without the password', (options, message) => {
  expect(() => sqlServerStorage(options)).toThrow(message);
  expect(() => sqlServerStorage(options)).toThrow(
    expect.toSatisfy((error) => error instanceof ConfigurationError && !inspect(error).includes('hunter2')),
  );
});

test('migrationSql checks its schema', () => {
  expect(() => migrationSql({ schema: '' })).toThrow('schema');
});
