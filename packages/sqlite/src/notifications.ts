import type { Listener } from '@nexjob/core/storage';
import { isBusy } from './file.js';
import type { Sql } from './sql.js';

/** How often a listener polls for other processes' notifications, in milliseconds. */
const POLL_EVERY = 20;
/** How many notifications the table keeps, which is far more than can be sent between two polls. */
const KEPT = 1000;

/** Every listener in this process, so that a notification from here need not wait for the next poll. */
const listeners = new Set<NotificationReader>();

export function addNotification(sql: Sql, message: string): void {
  sql.run('INSERT INTO nexjob_notifications (message) VALUES (?)', message);
  sql.run('DELETE FROM nexjob_notifications WHERE number <= last_insert_rowid() - ?', KEPT);
}

/** Has this process's listeners to a file poll now. */
export function deliverNotifications(file: string): void {
  for (const listener of listeners) if (listener.file === file) listener.poll();
}

/**
 * SQLite cannot call another process, so notifications are rows that each listener polls for, which is one index
 * lookup.
 */
export class NotificationReader {
  private seen: number;
  private failing = false;
  private readonly timer: NodeJS.Timeout;

  constructor(
    readonly file: string,
    private readonly sql: Sql,
    private readonly listener: Listener,
  ) {
    this.seen = sql.first<[number | null]>('SELECT max(number) FROM nexjob_notifications')?.[0] ?? 0;
    this.timer = setInterval(() => this.poll(), POLL_EVERY).unref();
    listeners.add(this);
    listener.onState(true);
  }

  poll(): void {
    let notifications: [number, string][];
    try {
      notifications = this.sql.all(
        'SELECT number, message FROM nexjob_notifications WHERE number > ? ORDER BY number',
        this.seen,
      );
    } catch (error) {
      if (!isBusy(error) && !this.failing) this.listener.onState(false, error);
      this.failing ||= !isBusy(error);
      return;
    }
    // A gap in the numbers means that some were deleted unread, which core must hear of.
    if (this.failing || (notifications[0] && notifications[0][0] > this.seen + 1)) this.listener.onState(true);
    this.failing = false;
    for (const [number, message] of notifications) {
      this.seen = number;
      this.listener.onMessage(message);
    }
  }

  close(): void {
    clearInterval(this.timer);
    listeners.delete(this);
  }
}
