declare module 'kafkajs/src/network/requestQueue/index.js' {
  export default class RequestQueue {
    pending: unknown[];
    scheduleCheckPendingRequests(): void;
  }
}

declare module 'kafkajs/src/broker/index.js' {
  export interface FetchedPartition {
    abortedTransactions?: { producerId: string; firstOffset: string }[];
    messages: {
      offset: string;
      key: Buffer | null;
      isControlRecord: boolean;
      batchContext?: { producerId: string; inTransaction: boolean };
    }[];
  }

  export interface FetchResponse {
    responses: { topicName: string; partitions: FetchedPartition[] }[];
  }

  export default class Broker {
    fetch(request: unknown): Promise<FetchResponse>;
  }
}

declare module 'kafkajs/src/protocol/requests/fetch/index.js' {
  import type { FetchResponse } from 'kafkajs/src/broker/index.js';

  const fetchApi: {
    protocol(api: {
      version: number;
    }): (request: unknown) => { response: { decode(raw: Buffer): Promise<FetchResponse> } };
  };
  export default fetchApi;
}
