/**
 * A page as a game like any other. Its DOM events are intents, its setting is the config, and it has one external that lives
 * in a browser. So files, fingerprints and every command read it as they read an adapted game.
 */
import {
  type Action,
  action,
  type Context,
  defineGame,
  type External,
  external,
  field,
  type Game,
  type ReadContext,
} from "../../../src/core/index.ts";
import {
  INPUT_TYPES,
  PAGE_TICK_RATE,
  type PageInput,
  type PageSetting,
  type TickResult,
} from "../../../src/pixi/page/protocol.ts";
import { fromPortable } from "../../../src/values/internal.ts";

/** One run of a page. */
export interface Tab {
  /** Of the latest tick. */
  readonly result: TickResult;
  tick(inputs: readonly PageInput[], wantsChoices?: boolean): void;
  close(): void;
}

export interface PageSource {
  readonly id: string;
  readonly hasObserve: boolean;
  open(seed: number, setting: PageSetting): Tab;
}

/** The external that holds the digests, and the one that holds what the user's `observe` gives, which then decides alone. */
export const [PICTURE, STATE] = ["Page", "State"];

/** How long a bot waits between two acts. */
const DECISION_TICKS = 5;

const SETTING = {
  width: field.int(1, 16_384).default(1280),
  height: field.int(1, 16_384).default(720),
  pixelRatio: field.f64.default(1),
  address: field.string,
  storage: field.json({}),
  answers: field.json({}),
};

/** `nth` is an input's place among those of its tick, which the order of one type's intents cannot give. */
const INTENTS = INPUT_TYPES.map((type) =>
  action.intent(type, { nth: field.i32, target: field.string, init: field.json({}) }),
);

export function definePageGame({ id, hasObserve, open }: PageSource): Game {
  const Picture: External<Tab> = external(PICTURE, {
    create({ rng, config }: Context) {
      const tab = open(rng.int(0, 0xffffffff), config as unknown as PageSetting);
      if (tab.result.error) tab.close();
      return unlessCrashed(tab);
    },
    observe: ({ result }) => (hasObserve ? {} : result.digests),
    dispose: (tab) => tab.close(),
  });
  const State = external(STATE, {
    create: ({ world }: Context) => world.external(Picture),
    observe: ({ result }) => fromPortable(result.observed ?? null, STATE),
  });
  /** Finding the choices costs time, so only the runs that a bot plays ask for them. */
  const playedByBot = new WeakSet<Tab>();
  function legalActions({ world }: ReadContext): Action<(typeof INTENTS)[number]>[][] {
    const tab = world.external(Picture);
    playedByBot.add(tab);
    return [[], ...(tab.result.choices ?? [])].map((inputs) =>
      inputs.map(({ type, ...input }, nth) => ({ type: "intent", name: type, payload: { nth, ...input } })),
    );
  }
  function page({ world, input, time }: Context): void {
    const tab = world.external(Picture);
    const given = INTENTS.flatMap((intent) =>
      input.intents(intent).map((payload) => ({ type: intent.name, ...payload })),
    );
    const wantsChoices = playedByBot.has(tab) && time.tick % DECISION_TICKS === 0;
    tab.tick(given.sort((a, b) => a.nth - b.nth) as PageInput[], wantsChoices);
    unlessCrashed(tab);
  }
  return defineGame({
    id,
    tickRate: PAGE_TICK_RATE,
    config: SETTING,
    actions: INTENTS,
    externals: hasObserve ? [Picture, State] : [Picture],
    stages: { page: [page] },
    bot: { legalActions, evaluate: () => ({ margins: {} }), weights: {}, decisionTicks: DECISION_TICKS },
  }) as unknown as Game;
}

export function isPageGame({ id, externals }: Game): boolean {
  return id.startsWith(ID_PREFIX) && externals[0]?.name === PICTURE;
}

export const ID_PREFIX = "page:";

/** An error that the page left uncaught is a crash of its one system, with the page's own stack. */
function unlessCrashed(tab: Tab): Tab {
  const { error } = tab.result;
  if (error) throw Object.assign(new Error(error.message), { stack: error.stack });
  return tab;
}
