import * as v from 'valibot';
import { ConfigurationError } from '../errors.js';
import type { ContextCarrier } from '../jobs/carried-context.js';
import type { CheckedHooks, Hooks } from '../jobs/hooks.js';
import { callback, checkOptions, objectWith, positiveDuration } from '../support/options.js';

export const HOOK_FIELDS = {
  onError: v.optional(callback<NonNullable<Hooks['onError']>>()),
  onDeadLetter: v.optional(callback<NonNullable<Hooks['onDeadLetter']>>()),
  context: v.optional(
    objectWith<ContextCarrier>(['capture', 'restore'], 'must have the functions "capture" and "restore"'),
  ),
  timeout: v.optional(positiveDuration),
};

const hooks = v.object(HOOK_FIELDS);

/** Joins the plugins' hooks with the instance's, which come last. Its timeout wins, or else the shortest. */
export function hooksOf(own: v.InferOutput<typeof hooks>, plugins: readonly { readonly name: string }[]): CheckedHooks {
  const all = plugins.map((plugin) => ({
    ...checkOptions(`Plugin ${JSON.stringify(plugin.name)}`, hooks, plugin),
    name: `plugin:${plugin.name}`,
    owner: plugin as object,
  }));
  all.push({ ...own, name: '', owner: own });
  const carriers = new Map<string, ContextCarrier>();
  for (const { name, context } of all) {
    if (!context) continue;
    if (carriers.has(name))
      throw new ConfigurationError(
        `Two plugins with a "context" are both named ${JSON.stringify(name.slice('plugin:'.length))}`,
      );
    carriers.set(name, context);
  }
  const timeouts = all.flatMap(({ timeout }) => timeout ?? []);
  return {
    errorHooks: all.flatMap(({ onError, owner }) => onError?.bind(owner) ?? []),
    deadLetterHooks: all.flatMap(({ onDeadLetter, owner }) => onDeadLetter?.bind(owner) ?? []),
    carriers,
    timeout: own.timeout ?? (timeouts.length > 0 ? Math.min(...timeouts) : undefined),
  };
}
