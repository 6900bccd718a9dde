/** A trigger on one node, as `health()` and the dashboard show it. Times are milliseconds since 1970. */
export interface TriggerReport {
  readonly system: string;
  readonly source: string;
  /** The names of its jobs, the default first. */
  readonly jobs: readonly string[];
  readonly state: 'connecting' | 'running' | 'reconnecting' | 'stalled' | 'waitingForStore' | 'stopped';
  /** Kept after the trigger has recovered. */
  readonly lastError: { readonly message: string; readonly at: number } | undefined;
  readonly lastMessageAt: number | undefined;
  /** Messages since the node started, by what became of them. */
  readonly stored: number;
  readonly duplicates: number;
  readonly rejected: number;
}
