/** The invariants about invoked jobs, races and signals. */
import { type Check, group, type History } from '../history.js';

/** What the runs of each job were given by their waits, for the jobs of which the store has lost nothing. */
const waitsByJob = (history: History) =>
  group(history.all('wait'), ({ run }) => {
    const { id } = history.runs.get(run)!;
    return history.jobs.has(id) ? id : undefined;
  });

/** Every replay is given the same outcomes, so a race keeps its winner. An invoked job's result is its own. */
export const waitsReplay: Check = function* (history) {
  const byRef = new Map(history.all('job').map((job) => [job.ref, job]));
  for (const [id, waits] of waitsByJob(history)) {
    const retried = history.jobs.get(id)!.times('retryJob') > 0;
    for (const [name, own] of group(waits, (wait) => wait.name)) {
      // An operator's retry gives a failure another chance.
      const values = new Set(own.map(({ value }) => value).filter((value) => !retried || value !== '"failed"'));
      if (values.size > 1) yield `The wait ${name} of ${id} gave ${[...values].join(' and then ')}`;
    }
    for (const { value } of waits.filter(({ name, value }) => name === 'parts' && value !== '"failed"')) {
      for (const [index, result] of (JSON.parse(value) as string[]).entries()) {
        const part = byRef.get(`${id}/${'abc'[index]}`);
        if (part && history.jobs.has(part.id) && part.result !== result) {
          yield `${id} was given ${result} by ${part.id}, whose result is ${part.result}`;
        }
      }
    }
  }
};

/** A signal goes to one wait, in the order sent, and no wait that began after it was sent passes it over. */
export const signalsOnceInOrder: Check = function* (history) {
  // A store that loses writes may lose signals, and one whose clock leaps may let them expire.
  const mayLose = history.clockStepped() || history.all('fault').some(({ losesWrites }) => losesWrites);
  const sentTo = group(history.all('signal'), ({ id }) => id);
  for (const [id, waits] of waitsByJob(history)) {
    const turns = new Map(waits.filter(({ name }) => name.startsWith('signal')).map((wait) => [wait.name, wait]));
    let last = -1;
    for (let turn = 0; turns.has(`signal ${turn}`); turn++) {
      const { value, since } = turns.get(`signal ${turn}`)!;
      const number: number | null = JSON.parse(value);
      if (number !== null && number <= last) yield `${id} was given signal ${number} after signal ${last}`;
      const isDue = (sent: { number: number; at: number }) =>
        number === null ? sent.at < since! : sent.number < number;
      const skipped = sentTo.get(id)?.find((sent) => sent.number > last && isDue(sent));
      if (skipped && !mayLose) yield `${id} was never given signal ${skipped.number}`;
      last = number ?? last;
    }
  }
};
