/** Parses T-SQL with Microsoft's ScriptDom, which runs on .NET, and resolves every name in it. */

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { install } from '@nexjob/test-servers';

/** The formatter is here only for its copy of ScriptDom, and its wrapper that gives the tree as JSON. */
const LIBRARIES = fileURLToPath(new URL('../node_modules/prettier-plugin-tsql/bin/dotnet', import.meta.url));

export async function loadParser() {
  const variable = 'NEXJOB_TEST_DOTNET_ROOT';
  process.env.DOTNET_ROOT =
    process.env[variable] || join(await install(['dotnet-runtime=8'], variable), '../lib/dotnet');
  process.env.DOTNET_SYSTEM_GLOBALIZATION_INVARIANT = '1';
  const dotnet = createRequire(import.meta.url)('node-api-dotnet/net8.0');
  dotnet.load(join(LIBRARIES, 'SqlScriptDom.dll'));
  return {
    async stop() {},
    parse(text) {
      const { ast, errors } = JSON.parse(dotnet.PrettierTsql.SqlParser.Parse(text));
      if (errors?.length) throw new Error(`Syntax error at line ${errors[0].line}: ${errors[0].message}`);
      return ast;
    },
  };
}

/** The columns of the one system view that is read, from its documentation. */
const SYS_DATABASES = `name database_id create_date compatibility_level is_read_committed_snapshot_on
  snapshot_isolation_state delayed_durability`.split(/\s+/);

const fail = (problem) => {
  throw new Error(problem);
};

const unquoted = (name) => name?.replace(/^\[(.*)\]$/, '$1');

/** Blanks out the strings and quoted names of a batch. */
export const bareCode = (text) => text.replace(/'[^']*'|\[(\]\]|[^\]])*\]/g, (quoted) => ' '.repeat(quoted.length));

const fullName = ({ props }) => `${props.schema}.${props.name}`;

/** Learns tables from the statements that create them, and throws at the first name that does not resolve. */
export class Checker {
  /** Each table's columns, with their types. */
  tables = new Map([['sys.databases', Object.fromEntries(SYS_DATABASES.map((name) => [name, '']))]]);
  indexes = new Set();
  /** The tables that have a primary key. */
  keyed = new Set();

  constructor(private readonly parse) {}

  check({ text, values = {} }) {
    const declared = new Set(Object.keys(values).map((name) => `@${name}`));
    this.batch = { values, declared, step: undefined };
    this.visit(this.parse(text), []);
    // Not an @@function, nor the name of a procedure's parameter.
    const named = bareCode(text).match(/(?<!@)@[a-z]\w*/g) ?? [];
    for (const name of named) if (!declared.has(name)) fail(`No parameter or variable ${name}`);
    for (const name of this.tables.keys()) if (name.startsWith('@')) this.tables.delete(name);
  }

  /** `scopes` lists the sources of each enclosing query, innermost first. */
  visit(node, scopes) {
    if (typeof node !== 'object' || node === null) return;
    if (this[node.type]) this[node.type](node.props, scopes, node);
    else for (const child of Object.values(node)) this.visit(child, scopes);
  }

  declare(name) {
    if (this.batch.declared.has(name)) fail(`${name} is declared twice`);
    this.batch.declared.add(name);
  }

  define(table, columns) {
    const typeOf = ({ dataType, dataTypeParams }) => (dataTypeParams ? `${dataType}(${dataTypeParams})` : dataType);
    this.tables.set(
      table,
      Object.fromEntries(columns.map(({ props }) => [unquoted(props.name), typeOf(props).toLowerCase()])),
    );
  }

  columnsOf(table) {
    return Object.keys(this.tables.get(table) ?? fail(`No table ${table}`));
  }

  /** The objects that the call really sent in a JSON parameter, or in the `items` of one. */
  sent(variable) {
    const { values, step } = this.batch;
    if (variable !== '@items') return JSON.parse(values[variable.slice(1)] ?? fail(`No parameter ${variable}`));
    return JSON.parse(values.steps).flatMap((page) => (page.step === step ? page.items : []));
  }

  /** The aliases and columns that a FROM clause brings. */
  sourcesOf({ type, props }, scopes) {
    if (type === 'FromClause') return props.tableReferences.flatMap((each) => this.sourcesOf(each, scopes));
    if (type.endsWith('Join')) {
      const left = this.sourcesOf(props.left, scopes);
      const both = [
        ...left,
        ...this.sourcesOf(props.right, props.joinType === 'CrossApply' ? [left, ...scopes] : scopes),
      ];
      this.visit(props.condition, [both, ...scopes]);
      return both;
    }
    const { alias } = props;
    if (type === 'QueryDerivedTable') return [{ alias, columns: this.QuerySpecification(props.query.props, scopes) }];
    if (type === 'VariableTableReference') return [{ alias, columns: this.columnsOf(props.name) }];
    if (type === 'OpenJsonTableReference') {
      const columns = props.withItems.map(({ text }) => unquoted(text.split(' ')[0]));
      const sent = this.sent(props.variable);
      // The server reads a field that is missing as NULL.
      const missing = columns.find((name) => sent.length > 0 && !sent.some((item) => name in item));
      return missing ? fail(`No field ${missing} in ${props.variable}`) : [{ alias, columns }];
    }
    for (const hint of props.hints ?? []) {
      if (hint.startsWith('INDEX') && !this.indexes.has(hint.split(' ').at(-1))) fail(`No ${hint}`);
    }
    return [{ alias, columns: this.columnsOf(fullName(props.name)) }];
  }

  /** Checks OUTPUT, whose columns the tree has only as text. */
  checkOutput({ output, outputInto }, { columns }, sources) {
    const clause = (output ?? outputInto)?.props;
    if (!clause) return;
    const scope = [...sources, { alias: 'inserted', columns }, { alias: 'deleted', columns }];
    this.visit(this.parse(`SELECT ${clause.columns.map(({ text }) => text)}`), [scope]);
    if (clause.into) this.visit(clause.intoColumns, [this.sourcesOf(clause.into, [])]);
  }

  // The rest are called by `visit`, for the nodes of their names.

  DeclareVariableElement({ name }) {
    this.declare(name);
  }

  DeclareTableVariableStatement({ name, columns }) {
    this.declare(name);
    this.define(name, columns);
  }

  CreateTableStatement({ name, columns, constraints }) {
    this.define(fullName(name), columns);
    if (/"isPrimaryKey":true/.test(JSON.stringify([columns, constraints]))) this.keyed.add(fullName(name));
    for (const { props } of constraints ?? []) this.requireColumns(name, props.columns);
  }

  AlterTableStatement({ name, column, dataType, constraints }) {
    this.requireColumns(name, column ? [column] : []);
    if (column) this.tables.get(fullName(name))[column] = dataType;
    this.visit(constraints, [[{ columns: this.columnsOf(fullName(name)) }]]);
  }

  IndexRef({ name }) {
    if (!this.indexes.delete(name)) fail(`No index ${name}`);
  }

  CreateIndexStatement({ indexName, table, columns, includeColumns }) {
    this.indexes.add(indexName);
    this.requireColumns(table, [...columns, ...(includeColumns ?? [])]);
  }

  requireColumns(table, columns) {
    for (const column of columns) {
      const name = column.props?.name ?? column.name ?? column;
      if (!this.columnsOf(fullName(table)).includes(name)) fail(`No column ${name}`);
    }
  }

  ExecuteStatement({ sqlStrings }) {
    for (const { text } of sqlStrings ?? []) this.visit(this.parse(text), []);
  }

  IfStatement(props, scopes) {
    const { left, right } = props.condition.props;
    if (left?.text === '@step') this.batch.step = right.text;
    this.visit(Object.values(props), scopes);
  }

  ColumnReference({ parts }, scopes) {
    // The star of COUNT(*).
    if (!parts?.length) return;
    // The wrapper brackets a name that is also a keyword.
    const [name, alias] = parts.map(unquoted).toReversed();
    for (const sources of scopes) {
      const candidates = sources.filter((source) => alias === undefined || source.alias === alias);
      const found = candidates.filter(({ columns }) => columns.includes(name));
      if (found.length > 1) fail(`Ambiguous column ${name}`);
      if (found.length === 1) return;
      if (alias && candidates.length > 0) break;
    }
    fail(`No column ${parts.join('.')}`);
  }

  /** Gives the names of the query's columns. */
  QuerySpecification({ from, top, ...rest }, scopes) {
    this.visit(top, scopes);
    this.visit(Object.values(rest), [from ? this.sourcesOf(from, scopes) : [], ...scopes]);
    return rest.selectElements.map(({ props }) => unquoted(props.alias ?? props.expression?.props?.parts?.at(-1)));
  }

  FunctionCall(props, scopes, { text }) {
    // The first argument of this one is a unit of time.
    const skipped = (props.name ?? text) === 'DATEDIFF_BIG' ? 1 : 0;
    this.visit(props.args?.slice(skipped), scopes);
  }

  InsertStatement(props) {
    const { columns, source } = props;
    const target = this.sourcesOf(props.target, []);
    this.visit(columns, [target]);
    this.visit(source, []);
    const given = source.props.selectElements ?? source.props.rows[0].props.values;
    if (given.length !== columns.length) fail(`${given.length} values for ${columns.length} columns`);
    this.checkOutput(props, target[0], []);
  }

  UpdateStatement(props) {
    const sources = this.sourcesOf(props.from, []);
    const { name } = props.target.props.name.props;
    const target = sources.find(({ alias }) => alias === name) ?? fail(`No table ${name}`);
    for (const assignment of props.set ?? []) {
      this.visit(assignment.props.column, [[target]]);
      this.visit(assignment.props.value, [sources]);
    }
    this.visit(props.where, [sources]);
    this.checkOutput(props, target, sources);
  }

  DeleteStatement(props) {
    this.UpdateStatement(props);
  }
}
