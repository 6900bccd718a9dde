import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceBusClient, ServiceBusSessionReceiver } from '@azure/service-bus';
import { type Intake, ignore, seeOff, unlessAborted } from '@nexjob/core/trigger';
import { close, isNoSession, withDeadline } from './calls.js';
import { Consumer } from './consumer.js';
import { Throttling } from './throttling.js';

/** How long our own client asks the broker to wait for a free session. The SDK cannot cancel that wait. */
export const ACCEPT_WAIT = 5000;
/** The SDK does not always notice that the connection broke during that wait. */
const ACCEPT_MARGIN = 10_000;
const ACCEPT_PAUSE = 250;
/** By default the SDK parses bodies as JSON, turns dates into numbers, and renews locks for five minutes only. */
const RECEIVING = { skipParsingBodyAsJson: true, skipConvertingDate: true, maxAutoLockRenewalDurationInMs: 0 };

/** What to receive, and how much at once. */
export interface Receiving {
  /** The queue, or the subscription's topic. */
  readonly entity: string;
  readonly subscription: string | undefined;
  readonly sessions: boolean;
  readonly concurrentSessions: number;
  readonly prefetch: number;
  /** How long the client has the broker wait for a free session. */
  readonly acceptWait: number;
}

/** Receives until the instance stops or something fails. */
export async function receive(client: ServiceBusClient, receiving: Receiving, intake: Intake): Promise<void> {
  const { entity, subscription, sessions, concurrentSessions, prefetch, acceptWait } = receiving;
  const createReceiver = () =>
    subscription ? client.createReceiver(entity, subscription, RECEIVING) : client.createReceiver(entity, RECEIVING);
  const nextSession = () =>
    subscription
      ? client.acceptNextSession(entity, subscription, RECEIVING)
      : client.acceptNextSession(entity, RECEIVING);

  const throttling = new Throttling(intake.signal);
  // A subscription never says that it is connected. A peek shows it, and locks and counts nothing.
  const probe = createReceiver();
  try {
    await throttling.repeat(() => unlessAborted(probe.peekMessages(1, { abortSignal: intake.signal }), intake.signal));
  } catch (error) {
    if (intake.signal.aborted) return;
    throw error;
  } finally {
    await close(probe);
  }
  intake.connected();

  const failed = new AbortController();
  const fail = (error: unknown) => throttling.pauseAfter(error).catch(() => failed.abort(error));
  const ending = AbortSignal.any([intake.signal, failed.signal]);
  setMaxListeners(0, ending);
  const consumers = new Set<Promise<unknown>>();
  for (await intake.ready(); !ending.aborted; await intake.ready()) {
    const receiver = sessions ? await accept(nextSession(), acceptWait, ending).catch(fail) : createReceiver();
    if (!receiver) continue;
    const consuming = new Consumer(receiver, prefetch, intake, throttling)
      .run(ending)
      .catch(fail)
      .finally(() => consumers.delete(consuming));
    consumers.add(consuming);
    if (consumers.size >= (sessions ? concurrentSessions : 1)) await Promise.race(consumers);
  }
  await Promise.all(consumers);
  failed.signal.throwIfAborted();
}

/** The session, or nothing if none came free in time. */
async function accept(accepting: Promise<ServiceBusSessionReceiver>, wait: number, ending: AbortSignal) {
  try {
    return await withDeadline(unlessAborted(accepting, ending), wait + ACCEPT_MARGIN);
  } catch (error) {
    // Closing the client before the broker has answered would leave a timer that holds the process for a minute.
    const answered = accepting.then(close, ignore);
    if (ending.aborted) await seeOff(answered, ACCEPT_WAIT + 1000);
    else if (isNoSession(error)) await sleep(ACCEPT_PAUSE);
    else throw error;
    return undefined;
  }
}
