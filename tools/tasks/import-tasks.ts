/** A bundle has a table of the modules that define tasks in place of this, so that it loads its own copies. */
export function importTasks(url: string): Promise<object> {
  return import(url);
}
