// biome-ignore-all lint/suspicious/noUnsafeDeclarationMerging: Each class is only a token, for an object of the interface.
import type { NexJob } from '@nexjob/core';
import type { TestNexJob } from '@nexjob/core/testing';

/** The application's NexJob instance, to inject. Wherever it takes a job, it takes a class that has `@Job`. */
export abstract class NexJobService {}
export interface NexJobService extends NexJob {}

/** Under `NexJobModule.forTest`, the same object as `NexJobService`, with the test kit's methods in its type. */
export abstract class TestNexJobService {}
export interface TestNexJobService extends TestNexJob {}
