/** The side panel: what changed in this tick, the whole state, and expected beside actual. */
import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Place } from "../model/places.ts";
import { changeRows, differenceRows, type Fold, matching, type Row, section } from "../model/rows.ts";
import { stateRows } from "../model/state-rows.ts";
import type { Tab, Viewer } from "../model/viewer.ts";
import { number } from "../model/words.ts";
import { actionPad } from "./action-pad.ts";
import { button } from "./button.ts";
import { divergenceSummary } from "./divergence-summary.ts";
import { GridPanel } from "./grid-picture.ts";
import { RowList } from "./row-list.ts";

const TITLES = { changes: "This tick", state: "State", divergence: "Divergence", input: "Input" };

export function Inspector({ viewer }: { readonly viewer: Viewer }): ComponentChild {
  const { playhead, timeline, choices } = viewer;
  const { cause } = viewer;
  const { explanation } = viewer.inspection;
  // After a refactor a keyframe differs in every name and number, which says nothing.
  const comparison = cause?.refactor ? undefined : viewer.inspection.comparison;
  const { search } = choices;
  const tabs: Tab[] = playhead.branch ? ["state", "input"] : ["changes", "state"];
  if (!playhead.branch && timeline.differs) tabs.push("divergence");
  const tab = tabs.includes(choices.tab) ? choices.tab : tabs[0];
  const [toggled, setToggled] = useState<ReadonlySet<Fold>>(new Set());

  const rows = useMemo(() => {
    if (tab === "changes") return changeRows(explanation, search);
    if (tab === "state") return stateRows(explanation, search, toggled);
    const atKeyframe = differenceRows(comparison?.differences ?? []);
    if (!cause) return matching(atKeyframe, search);
    return [
      ...section(
        `Tick ${number(cause.tick)}, ${cause.system ?? "as it began"}`,
        differenceRows(cause.differences),
        search,
      ),
      ...section(`Tick ${number(comparison?.tick ?? 0)}, from the file`, atKeyframe, search),
    ];
  }, [tab, cause, tab === "divergence" ? comparison : explanation, search, toggled]);

  const isDivergence = tab === "divergence";
  const pictured = isDivergence ? comparison : explanation;
  const differences = useMemo(
    () => (isDivergence ? [comparison?.differences ?? []] : explanation.systems.map((system) => system.differences)),
    [pictured],
  );

  function find(search: string): void {
    setToggled(new Set());
    viewer.choose({ search });
  }
  function onRow({ fold, entity }: Row): void {
    if (fold !== undefined) {
      const next = new Set(toggled);
      if (!next.delete(fold)) next.add(fold);
      setToggled(next);
      return;
    }
    const compared = cause?.differences.some((row) => row.entity === entity) ? cause : comparison;
    if (isDivergence && compared) playhead.seek(compared.tick);
    find(`#${entity}`);
    viewer.choose({ tab: "state" });
  }
  // A history is of the replay, which a branch has left.
  const onPlace = playhead.branch ? undefined : (place: Place): void => viewer.questions.follow(place);
  const followed = viewer.questions.history?.place;
  const tabButton = (id: Tab): ComponentChild =>
    button(TITLES[id], () => viewer.choose({ tab: id }), { id: `tab-${id}`, role: "tab", "aria-selected": id === tab });
  const searchBox = h("input", {
    id: "search",
    type: "search",
    placeholder: "Search: a system, Score.points=20, #17",
    "aria-label": "Search the inspector",
    value: search,
    onInput: (event: Event) => find((event.currentTarget as HTMLInputElement).value),
  });
  const isBehind = explanation.tick !== playhead.tick;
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
          pictured && h(GridPanel, { snapshot: pictured.snapshot, differences, isDivergence, followed, onPlace }),
          isDivergence && divergenceSummary(viewer),
          h(RowList, { key: `${tab} ${search}`, rows, whenEmpty: emptyWords(tab, search), onRow, onPlace }),
        ],
  );
}

function emptyWords(tab: Tab, search: string): string {
  if (tab === "state" && /^#\d+$/.test(search)) return `There is no entity ${search} at this tick.`;
  if (search) return "Nothing matches the search.";
  return tab === "changes" ? "Nothing changed in this tick." : "There are no fields to compare.";
}
