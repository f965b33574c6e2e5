/** The work that a game's process can be given. Each module's default export takes and returns plain data. */
export const TASKS = {
  verify: () => import("../replays/verify-task.ts"),
  tryReplay: () => import("../dev/try-replay-task.ts"),
  baseline: () => import("../audit/baseline-task.ts"),
  experiment: () => import("../audit/experiment-task.ts"),
  diffLocate: () => import("../diff/locate-task.ts"),
  diffSide: () => import("../diff/side-task.ts"),
  fuzz: () => import("../fuzz/fuzz-task.ts"),
  fuzzStop: () => import("../fuzz/stop-task.ts"),
  shrink: () => import("../fuzz/shrink-task.ts"),
  sweep: () => import("../sweep/sweep-task.ts"),
  mcpProject: () => import("../mcp/project-task.ts"),
  mcpChoose: () => import("../mcp/choose-task.ts"),
  mcpRemote: () => import("../mcp/remote-task.ts"),
  mcpCheck: () => import("../mcp/check-task.ts"),
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>["default"];
export type Request<Name extends TaskName> = Parameters<Task<Name>>[0];
export type Reply<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
