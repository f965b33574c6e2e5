/** Runs git in a test's project, whatever identity the machine has. */

export function git({ dir }, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  const { exitCode, stdout, stderr } = Bun.spawnSync(["git", ...identity, ...args], { cwd: dir });
  if (exitCode !== 0) throw new Error(stderr.toString());
  return stdout.toString();
}

export function commit(project) {
  git(project, "add", "-A");
  git(project, "commit", "-m", "a step");
}
