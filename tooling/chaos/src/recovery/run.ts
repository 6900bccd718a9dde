import { setTimeout as sleep } from 'node:timers/promises';
import { type Site, type StoreName, withSite } from '../stores/sites.js';
import { CASES } from './cases.js';
import { Scene } from './scene.js';

/** The name of a recovery case. */
export type CaseName = keyof typeof CASES;

/** Keeps the start of one case's processes from slowing down another's. */
const STAGGER = 4000;

async function runCase(store: StoreName, name: CaseName, site: Site): Promise<boolean> {
  if ((name === 'stall' || name === 'blip') && !site.route) return true;
  if (name === 'forget' && !site.startStaleReplica) return true;
  const scene = new Scene(site, name);
  try {
    console.log(`ok      ${store} ${name}: ${await CASES[name](scene)}`);
    return true;
  } catch (error) {
    console.log(`FAILED  ${store} ${name}: ${(error as Error).message}`);
    return false;
  } finally {
    await scene.close();
  }
}

/** Runs the cases side by side, since they mostly wait, and says whether all passed. */
export async function runRecovery(stores: readonly StoreName[], cases: readonly CaseName[]): Promise<boolean> {
  const sharing = cases.filter((name) => name !== 'outage');
  const runs = stores.flatMap((store) => {
    const shared = async (site: Site) => {
      const inTurn = (name: CaseName, place: number) => sleep(place * STAGGER).then(() => runCase(store, name, site));
      return (await Promise.all(sharing.map(inTurn))).every(Boolean);
    };
    // A group of servers is there only for its failover, and an outage needs a store to itself.
    return [
      sharing.length === 0 || store.endsWith('-failover') || withSite(store, shared),
      !cases.includes('outage') || withSite(store, (site) => runCase(store, 'outage', site)),
    ];
  });
  return (await Promise.all(runs)).every(Boolean);
}
