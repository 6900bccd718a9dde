import { describeFormats, testFrozenMigrations } from '@nexjob/fixtures';
import { afterAll } from 'vitest';
import { MIGRATIONS } from '../src/migrations.js';
import * as adapter from './formats/adapter.mjs';

const { url, stop } = await adapter.server();
afterAll(stop);

describeFormats(adapter, new URL('formats/', import.meta.url), url);

testFrozenMigrations(MIGRATIONS, ['d20345aa57504e470f96cabd5e4fd628dea5e4a8c2171b4724712172fcda1c09']);
