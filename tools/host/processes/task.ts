/** Work for a game's process. It takes and returns plain data, and is the default export of its module. */

export interface Task<Request, Reply> {
  /** Of its module, which the process imports. */
  readonly url: string;
  run(request: Request): Reply | Promise<Reply>;
}

/** Give it `import.meta.url`. */
export function defineTask<Request, Reply>(url: string, run: Task<Request, Reply>["run"]): Task<Request, Reply> {
  return { url, run };
}

/** What a game's process says to its parent. */
export type Message =
  | { readonly value: unknown }
  /** The task threw. There is a stack unless it was bad input. */
  | { readonly error: string; readonly stack?: string }
  | { readonly reason: string; readonly stack?: string };

/** What a replay that a task records says that it was recorded on. */
export const THIS_ENGINE = `Bun ${process.versions.bun} on ${process.platform} ${process.arch}`;
