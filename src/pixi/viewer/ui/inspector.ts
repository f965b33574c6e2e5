/** The side panel: what changed in this tick, the whole state, and expected beside actual. */
import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Entity } from "../../../core/declare/field.ts";
import { changeRows, differenceRow, matching, type Row } from "../rows.ts";
import { stateRows } from "../state-rows.ts";
import type { Tab, Viewer } from "../viewer.ts";
import { number, outcomeWords } from "../words.ts";
import { actionPad } from "./action-pad.ts";
import { button } from "./button.ts";
import { RowList } from "./row-list.ts";

const TITLES = { changes: "This tick", state: "State", divergence: "Divergence", input: "Input" };

export function Inspector({ viewer }: { readonly viewer: Viewer }): ComponentChild {
  const { playback, timeline, choices } = viewer;
  const { explanation, comparison } = viewer.inspection;
  const { search } = choices;
  const tabs: Tab[] = playback.branch ? ["state", "input"] : ["changes", "state"];
  if (!playback.branch && timeline.divergence !== undefined) tabs.push("divergence");
  const tab = tabs.includes(choices.tab) ? choices.tab : tabs[0];
  const [toggled, setToggled] = useState<ReadonlySet<Entity>>(new Set());

  const rows = useMemo(() => {
    if (tab === "changes") return changeRows(explanation, search);
    if (tab === "state") return stateRows(explanation, search, toggled);
    return matching((comparison?.differences ?? []).map(differenceRow), search);
  }, [tab, tab === "divergence" ? comparison : explanation, search, toggled]);

  function find(search: string): void {
    setToggled(new Set());
    viewer.choose({ search });
  }
  function onEntity({ kind, entity }: Row): void {
    if (kind === "entity") {
      const next = new Set(toggled);
      if (!next.delete(entity as Entity)) next.add(entity as Entity);
      setToggled(next);
      return;
    }
    if (tab === "divergence" && comparison) playback.seek(comparison.tick);
    find(`#${entity}`);
    viewer.choose({ tab: "state" });
  }
  const tabButton = (id: Tab): ComponentChild =>
    button(TITLES[id], () => viewer.choose({ tab: id }), { id: `tab-${id}`, role: "tab", "aria-selected": id === tab });
  const searchBox = h("input", {
    id: "search",
    type: "search",
    placeholder: "Search: a field, a system, #17",
    "aria-label": "Search the inspector",
    value: search,
    onInput: (event: Event) => find((event.currentTarget as HTMLInputElement).value),
  });
  const whenEmpty = search ? "Nothing matches the search." : tab === "changes" ? "Nothing changed in this tick." : "";
  const isBehind = explanation.tick !== playback.tick;
  return h(
    "aside",
    { class: `inspector ${tab}`, "aria-busy": isBehind },
    h(
      "div",
      { class: "tabs", role: "tablist" },
      tabs.map(tabButton),
      h("small", null, `tick ${number(explanation.tick)}`),
    ),
    tab === "input"
      ? actionPad(viewer)
      : [
          searchBox,
          tab === "divergence" && summary(viewer),
          h(RowList, { key: `${tab} ${search}`, rows, whenEmpty, onEntity }),
        ],
  );
}

function summary({ timeline, playback, inspection: { comparison } }: Viewer): ComponentChild {
  const link = (tick: number): ComponentChild =>
    button(`tick ${number(tick)}`, () => playback.seek(tick), { class: "link" });
  const { divergence, isIndexed, outcome, replay } = timeline;
  const count = comparison?.differences?.length;
  const found =
    count === undefined ? "the keyframe is damaged." : count === 0 ? "the states agree again." : "these fields differ.";
  const ends = ` It ends in ${outcomeWords(outcome)}; the recording, in ${outcomeWords(replay.expected.outcome)}.`;
  return [
    h(
      "p",
      { class: "summary" },
      "The run leaves the recording at ",
      link(divergence as number),
      ". ",
      comparison
        ? ["At the keyframe of ", link(comparison.tick), ` ${found}`]
        : "It has reached no keyframe to compare with.",
      isIndexed && outcome?.result !== replay.expected.outcome?.result && ends,
    ),
    h(
      "div",
      { class: "row columns" },
      h("span", { class: "label" }, "Field"),
      h("span", { class: "before" }, "Expected"),
      h("span", { class: "value" }, "Actual"),
    ),
  ];
}
