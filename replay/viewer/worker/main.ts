// The worker that holds one bundle, so that the page never waits for a replay.
import { type Calls, calls } from './calls.js';

export interface Request {
  id: number;
  name: keyof Calls;
  values: unknown[];
}

export type Response = { id: number; value: unknown } | { id: number; failure: string };

async function answer({ id, name, values }: Request): Promise<Response> {
  try {
    return { id, value: await (calls[name] as (...values: unknown[]) => unknown)(...values) };
  } catch (failure) {
    return { id, failure: failure instanceof Error ? failure.message : String(failure) };
  }
}

addEventListener('message', (event: MessageEvent<Request>) => {
  void answer(event.data).then((response) => {
    postMessage(response);
  });
});
