import { ConfigurationError } from '../errors.js';
import { meantBy } from '../support/names.js';
import type { Config } from './options.js';

/**
 * Refuses a slip in `queues` or `queueOptions` that would leave a queue unserved or without its limits, as splitting
 * 'mail, sms' at the comma does. `named` holds the queues that the jobs and triggers name.
 */
export function checkQueueNames(
  { queues, queueOptions }: Pick<Config, 'queues' | 'queueOptions'>,
  named: readonly string[],
): void {
  const refuse = (option: string, given: readonly string[], known: readonly string[]) => {
    for (const name of given.filter((each) => !known.includes(each))) {
      const meant = name.split(',').flatMap((part) => (known.includes(part) ? part : (meantBy(part, known) ?? [])));
      if (meant.every((each) => given.includes(each))) continue;
      const advice = `Did you mean ${meant.map((each) => JSON.stringify(each)).join(' and ')}?`;
      throw new ConfigurationError(`createNexJob: "${option}" has ${JSON.stringify(name)}. ${advice}`);
    }
  };
  refuse('queues', queues ?? [], named);
  refuse('queueOptions', [...queueOptions.keys()], [...named, ...(queues ?? [])]);
}
