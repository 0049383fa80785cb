import source from 'worker-source';
import type { Calls } from '../worker/calls.js';
import type { Request, Response } from '../worker/main.js';

// A page from a file: URL may start no worker from a file, but it may from a blob.
const workerUrl = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));

/** The page's end of the worker that holds a bundle. */
export class Bundle {
  readonly #worker = new Worker(workerUrl);
  readonly #waiting = new Map<number, (response: Response) => void>();
  #lastId = 0;

  constructor() {
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Response>) => {
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    });
    this.#worker.addEventListener('error', () => {
      const failure = 'this browser cannot run the viewer, which needs WebAssembly and workers';
      for (const [id, settle] of this.#waiting) settle({ id, failure });
    });
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const request: Request = { id: ++this.#lastId, name, values };
    this.#worker.postMessage(request);
    const response = await new Promise<Response>((settle) => this.#waiting.set(request.id, settle));
    if ('failure' in response) throw new Error(response.failure);
    return response.value as Awaited<ReturnType<Calls[Name]>>;
  }

  /** Calls that are under way never end. */
  close(): void {
    this.#worker.terminate();
  }
}
