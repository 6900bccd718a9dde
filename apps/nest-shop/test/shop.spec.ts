import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { DynamicModule, INestApplication } from '@nestjs/common';
import { Test } from '@nestjs/testing';
import { NexJobModule, NexJobService, TestNexJobService } from '@nexjob/nestjs';
import { DataSource } from 'typeorm';
import { AppModule } from '../src/app.module';
import { Customer } from '../src/customers/customer.entity';
import { Mailer } from '../src/customers/mailer';
import { IndexJob } from '../src/products/index.job';
import { WebhookJob } from '../src/webhooks/webhook.job';

const mailer = { send: jest.fn() };
let app: INestApplication;

/** The customers' own servers. Each path is one customer's. */
const received = jest.fn<number | Promise<number>, [path: string]>();
const receiver = createServer(async ({ url }, response) => response.writeHead(await received(url!)).end());

async function start(...imports: DynamicModule[]) {
  const builder = Test.createTestingModule({ imports: [AppModule, ...imports] });
  const module = await builder.overrideProvider(Mailer).useValue(mailer).compile();
  app = module.createNestApplication({ logger: false });
  await app.listen(0, '127.0.0.1');
}

async function call(method: string, path: string, body?: object) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${await app.getUrl()}${path}`, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

function signUp(name: string) {
  const webhookUrl = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/${name}`;
  return call('POST', '/customers', { email: `${name}@example.com`, webhookUrl });
}

const productsOf = async (name: string) => `/customers/${(await signUp(name)).body.id}/products`;

beforeAll(() => once(receiver.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void receiver.close());
beforeEach(() => {
  jest.resetAllMocks();
  received.mockReturnValue(204);
});
afterEach(() => app.close());

describe('on the real store', () => {
  beforeEach(() => start());

  const jobsNamed = async (name: string) => (await app.get(NexJobService).findJobs({ name })).jobs;
  const finished = async (name: string) =>
    Promise.all((await jobsNamed(name)).map(({ id }) => app.get(NexJobService).waitFor(id)));

  test('a sign-up is welcomed', async () => {
    expect(await signUp('ada')).toMatchObject({ status: 201 });
    await finished('welcome');
    expect(mailer.send).toHaveBeenCalledWith('ada@example.com', 'Welcome to the shop');
    expect(await call('GET', '/health')).toMatchObject({ status: 200, body: { info: { nexjob: { status: 'up' } } } });
  });

  test('a sign-up that does not commit leaves no job', async () => {
    const before = await jobsNamed('welcome');
    const database = app.get(DataSource);
    database.subscribers.push({ beforeTransactionCommit: () => Promise.reject(new Error('Refused')) });
    expect(await signUp('bob')).toMatchObject({ status: 500 });
    expect(await database.manager.existsBy(Customer, { email: 'bob@example.com' })).toBe(false);
    expect(await jobsNamed('welcome')).toHaveLength(before.length);
  });

  test('a saved product is announced, and can soon be found', async () => {
    const products = await productsOf('cy');
    await Promise.all(['1', '2', '3'].map((sku) => call('PUT', `${products}/${sku}`, { name: `Teapots ${sku}` })));
    await Promise.all([finished('index'), finished('webhook')]);
    expect(received).toHaveBeenCalledTimes(3);
    expect((await call('GET', `${products}?q=teapot`)).body).toHaveLength(3);
  });
});

describe('in the test kit', () => {
  let jobs: TestNexJobService;

  beforeEach(async () => {
    await start(NexJobModule.forTest({ patience: '20s' }));
    jobs = app.get(TestNexJobService);
  });

  test('a burst of edits is indexed once, after the last', async () => {
    const products = await productsOf('dee');
    for (const name of ['Cup', 'Mug', 'Green kettle']) {
      await call('PUT', `${products}/1`, { name });
      await jobs.advance('1s');
    }
    expect((await call('GET', `${products}?q=kettle`)).body).toEqual([]);
    await jobs.advance('1s');
    expect((await call('GET', `${products}?q=kettle`)).body).toMatchObject([{ name: 'Green kettle' }]);
    expect(jobs.enqueued(IndexJob)).toHaveLength(1);
  });

  test('a customer gets at most two webhooks at once', async () => {
    let [open, most] = [0, 0];
    received.mockImplementation(async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 50));
      open--;
      return 204;
    });
    const products = await productsOf('eve');
    for (let sku = 0; sku < 8; sku++) await call('PUT', `${products}/${sku}`, { name: 'Cup' });
    await jobs.advance('10s');
    expect(received).toHaveBeenCalledTimes(8);
    expect(most).toBeLessThanOrEqual(2);
  });

  test("a customer's dead server opens its own circuit alone, and gets everything once it is back", async () => {
    received.mockImplementation((path) => (path === '/down' ? 503 : 204));
    const callsTo = (path: string) => received.mock.calls.filter(([called]) => called === path).length;
    for (const products of [await productsOf('down'), await productsOf('up')])
      for (let sku = 0; sku < 12; sku++) await call('PUT', `${products}/${sku}`, { name: 'Cup' });
    await jobs.advance('30s');
    expect(callsTo('/up')).toBe(12);
    expect(callsTo('/down')).toBeLessThan(12);

    received.mockReturnValue(204);
    await jobs.advance('10m');
    expect(jobs.enqueued(WebhookJob).map(({ status }) => status)).toEqual(Array(24).fill('succeeded'));
  });
});
