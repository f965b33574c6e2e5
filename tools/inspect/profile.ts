/** `inspect --profile`: asks for the times, writes the samples, and puts both into words. */
import { fileURLToPath } from "node:url";
import { type OutputKind, writeOutput } from "../host/files/write.ts";
import type { Answer } from "../host/runner/runner.ts";
import { counted, indent, number, plain, shownPath, table } from "../host/terminal/words.ts";
import profileTask, { type RangeProfile, TIMED_PLAYS } from "./profile-task.ts";
import type { Asked } from "./questions.ts";

export const CPU_PROFILE: OutputKind = { name: "a CPU profile", matches: (text) => text.startsWith('{"nodes":') };
const FEW_SAMPLES = 100;

export interface ProfileAnswer {
  readonly profile: RangeProfile;
  readonly cpuprofile?: { readonly file: string; readonly samples: number };
}

export async function askProfile(asked: Asked): Promise<Answer<ProfileAnswer>> {
  const { runner, game, request, copy, cpuprofile: output } = asked;
  const takesSamples = output !== undefined;
  const { value, stop } = await runner
    .with({ quiet: true, isProfiled: true })
    .call(profileTask, game, { ...request, takesSamples });
  if (stop) return { stop };
  const { samples, ...answer } = value;
  if (!samples || !takesSamples) return { value: answer };
  for (const { callFrame } of samples.nodes) {
    if (copy && callFrame.url.startsWith("file:")) callFrame.url = copy.spelled(fileURLToPath(callFrame.url));
  }
  writeOutput(output, JSON.stringify(samples), CPU_PROFILE);
  return { value: { ...answer, cpuprofile: { file: shownPath(output), samples: samples.samples?.length ?? 0 } } };
}

export function profileLines({ profile, cpuprofile }: Partial<ProfileAnswer>): string[] {
  if (!profile) return [];
  const { from, to, systems, slowest } = profile;
  const allMs = systems.reduce((sum, { totalMs }) => sum + totalMs, 0);
  const perTick = (ms: number): string => time(ms / (to - from + 1));
  const systemRows = systems.map(({ system, totalMs, worstMs, worstTick }) => [
    plain(system),
    `${Math.round((100 * totalMs) / allMs)}%`,
    perTick(totalMs),
    `${time(worstMs)}, at tick ${number(worstTick)}`,
  ]);
  const tickRows = slowest.map(({ tick, ms, system, systemMs }) => [
    `tick ${number(tick)}`,
    time(ms),
    `${time(systemMs)} in ${plain(system)}`,
  ]);
  const lines = [
    `systems take ${perTick(allMs)} a tick, from tick ${number(from)} to ${number(to)} (the least of ${TIMED_PLAYS} plays)`,
    ...indent(table([["system", "share", "mean", "worst"], ...systemRows])),
    "",
    "the slowest ticks",
    ...indent(table(tickRows)),
  ];
  if (!cpuprofile) return lines;
  const advice = cpuprofile.samples < FEW_SAMPLES ? ", which is too few to trust; take more ticks" : "";
  return [...lines, "", `wrote ${plain(cpuprofile.file)}, with ${counted(cpuprofile.samples, "sample")}${advice}`];
}

function time(ms: number): string {
  return ms < 1 ? `${(ms * 1000).toFixed(1)} µs` : `${ms.toFixed(1)} ms`;
}
