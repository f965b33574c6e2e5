/** In a process of its own: checks source, so that nothing is cached from before an edit. */

import { findSources } from "../../check/find-sources.ts";
import { checkWithSuppressions, type SuppressedReport } from "../../check/suppressions.ts";
import type { Project } from "../../host/project/project.ts";
import { defineTask } from "../../host/runner/task.ts";
import { confine } from "./confine.ts";

export default defineTask(
  import.meta.url,
  ({ project, paths }: { project: Project; paths: readonly string[] }): SuppressedReport => {
    // A folder that is inside can still hold a link that leads out.
    if (paths.length > 0) for (const file of findSources(paths, project)) confine(project.root, file);
    return checkWithSuppressions(project, paths);
  },
);
