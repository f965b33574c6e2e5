/** In a game's process: reads the config, which is code too, and so may print, hang or have changed. */
import { loadProject, type Project, type ProjectOptions } from "../project/project.ts";

export default function projectTask(options: ProjectOptions): Promise<Project> {
  return loadProject(options);
}
