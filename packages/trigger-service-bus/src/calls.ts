import { isServiceBusError, type ServiceBusErrorCode } from '@azure/service-bus';
import { inTime, seeOff } from '@nexjob/core/trigger';

const CALL_TIMEOUT = 15_000;
const CLOSE_TIMEOUT = 3000;

/** By default the SDK tries a call for over five minutes, and a user's client is not ours to configure. */
export const withDeadline = <T>(call: Promise<T>, timeout = CALL_TIMEOUT): Promise<T> =>
  inTime(call, timeout, 'Service Bus');

/** Closes something, without waiting long for a broker that is gone. */
export const close = (open: { close(): Promise<void> }): Promise<void> => seeOff(open.close(), CLOSE_TIMEOUT);

/** Whether this is the SDK's error with one of these codes. */
const hasCode = (error: unknown, ...codes: ServiceBusErrorCode[]): boolean =>
  isServiceBusError(error) && codes.includes(error.code);

/** No session came free. The broker says so just before the SDK's own timer ends, and over a slow link that can win. */
export const isNoSession = (error: unknown): boolean =>
  hasCode(error, 'ServiceTimeout', 'SessionCannotBeLocked') ||
  (isServiceBusError(error) && error.message.startsWith('OperationTimeoutError'));

/** The broker has taken the message back. It comes again, and is then known by its identity. */
export const isLockLost = (error: unknown): boolean => hasCode(error, 'MessageLockLost', 'SessionLockLost');

/** The namespace is over its rate of operations, and has not looked at the request. */
export const isThrottled = (error: unknown): boolean => hasCode(error, 'ServiceBusy');
