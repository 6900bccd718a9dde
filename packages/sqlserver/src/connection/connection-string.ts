import { ConfigurationError } from '@nexjob/core/storage';
import { parse } from '@tediousjs/connection-string';
import type { ConnectionAuthentication, ConnectionConfiguration } from 'tedious';
import { withSafeEncryption } from './encryption.js';

/** The keywords that are read, each with its other names. Case and spaces do not count. */
const KEYWORDS = {
  Server: ['datasource', 'address', 'addr', 'networkaddress'],
  Database: ['initialcatalog'],
  'User Id': ['uid', 'user'],
  Password: ['pwd'],
  Authentication: [],
  'Integrated Security': ['trusted_connection'],
  Encrypt: [],
  TrustServerCertificate: [],
  HostNameInCertificate: [],
  'Application Name': ['app'],
  ApplicationIntent: [],
  'Connect Timeout': ['connectiontimeout', 'timeout'],
  MultiSubnetFailover: [],
  'Packet Size': [],
  'Workstation Id': ['wsid'],
};

/** These tune .NET's own client, and mean nothing here. */
const IGNORED = `pooling minpoolsize maxpoolsize poolblockingperiod connectionlifetime loadbalancetimeout enlist
  connectretrycount connectretryinterval commandtimeout multipleactiveresultsets persistsecurityinfo language
  currentlanguage transactionbinding typesystemversion transparentnetworkipresolution ipaddresspreference
  asynchronousprocessing async columnencryptionsetting`.split(/\s+/);

type Keyword = keyof typeof KEYWORDS;
type Given = Partial<Record<Keyword, string>>;

const squeeze = (text: string) => text.replace(/\s/g, '').toLowerCase();

/** No message repeats anything from the string, where a stray `;` or quote can put the password anywhere. */
function refuse(problem: string): never {
  throw new ConfigurationError(`The SQL Server connection string ${problem}`);
}

const FORM = 'must look like Server=host,1433;Database=app;User Id=app;Password=secret';
const QUOTING = 'Put a value that has ; or starts with a quote or { in double quotes';

function pairsIn(text: string) {
  try {
    // The parser would drop a last word that has no `=`, such as the rest of a password. This makes it a bad keyword.
    return parse(`${text};Pooling=`);
  } catch {
    return refuse(`has a misplaced quote or =. ${QUOTING}`);
  }
}

function keywordsIn(text: string): Given {
  const given: Given = {};
  let last: Keyword | undefined;
  for (const [written, value] of pairsIn(text)) {
    const name = squeeze(written);
    if (IGNORED.includes(name)) continue;
    const known = Object.entries(KEYWORDS).find(([keyword, others]) => [squeeze(keyword), ...others].includes(name));
    if (!known) refuse(last ? `has something after "${last}" that is not a supported keyword. ${QUOTING}` : FORM);
    last = known[0] as Keyword;
    if (value !== '') given[last] = value;
  }
  return given;
}

const YES_OR_NO = { true: true, yes: true, false: false, no: false };

function choice<T>(given: Given, keyword: Keyword, meanings: Record<string, T>): T | undefined {
  const value = given[keyword];
  if (value === undefined) return undefined;
  const found = Object.entries(meanings).find(([name]) => squeeze(name) === squeeze(value));
  return found ? found[1] : refuse(`must give "${keyword}" one of: ${Object.keys(meanings).join(', ')}`);
}

function wholeNumber(given: Given, keyword: Keyword): number | undefined {
  const value = given[keyword];
  if (value === undefined) return undefined;
  return /^\d{1,6}$/.test(value) ? Number(value) : refuse(`must give "${keyword}" a whole number`);
}

const ADDRESS = /^(?:tcp:)?(\(local\)|[\p{L}\d._-]+|\[?[\da-f:]+\]?)(?:\\([\p{L}\d$#_-]+))?(?:,(\d{1,5}))?$/iu;

function addressIn({ Server = refuse(`has no "Server". It ${FORM}`) }: Given) {
  const [, host, instanceName, port] =
    ADDRESS.exec(Server.replace(/\s*([,:\\])\s*/g, '$1')) ??
    refuse('must give "Server" as host, host,port or host\\instance. Named pipes and LocalDB are not supported');
  return {
    server: /^(\.|\(local\))$/i.test(host!) ? 'localhost' : host!.replace(/[[\]]/g, ''),
    // As in .NET, a port makes the instance's name needless.
    route: port ? { port: Number(port) } : { instanceName },
  };
}

function authenticationIn(given: Given): ConnectionAuthentication {
  if (choice(given, 'Integrated Security', { ...YES_OR_NO, sspi: true })) {
    refuse('asks for Integrated Security, which Node does not have. Give "User Id" and "Password", or use "config"');
  }
  const { 'User Id': userName, Password: password } = given;
  const type = choice(given, 'Authentication', {
    'Sql Password': 'default',
    'Active Directory Default': 'azure-active-directory-default',
    'Active Directory Managed Identity': 'azure-active-directory-msi-vm',
    'Active Directory MSI': 'azure-active-directory-msi-vm',
  } as const);
  if (type && type !== 'default') return { type, options: userName ? { clientId: userName } : {} };
  if (!userName) refuse(`has no "User Id". It ${FORM}`);
  return { type: 'default', options: { userName, password: password ?? '' } };
}

/** Turns a .NET connection string into a tedious configuration, for example to open a connection to pass as `tx`. */
export function connectionConfig(connectionString: string): ConnectionConfiguration {
  const given = keywordsIn(connectionString.trim());
  const { server, route } = addressIn(given);
  choice(given, 'ApplicationIntent', { ReadWrite: true });
  const seconds = wholeNumber(given, 'Connect Timeout');
  const options = {
    ...route,
    database: given.Database,
    encrypt: choice<boolean | 'strict'>(given, 'Encrypt', {
      ...YES_OR_NO,
      mandatory: true,
      optional: false,
      strict: 'strict',
    }),
    trustServerCertificate: choice(given, 'TrustServerCertificate', YES_OR_NO),
    serverName: given.HostNameInCertificate,
    appName: given['Application Name'],
    workstationId: given['Workstation Id'],
    connectTimeout: seconds ? seconds * 1000 : undefined,
    multiSubnetFailover: choice(given, 'MultiSubnetFailover', YES_OR_NO),
    packetSize: wholeNumber(given, 'Packet Size'),
  };
  return withSafeEncryption({
    server,
    authentication: authenticationIn(given),
    options: Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
  });
}
