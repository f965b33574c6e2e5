/** One of a state's grids as a picture, with marks on the cells that differ. Drawing costs by pixels, not by cells. */
import { type ComponentChild, h } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Difference, Snapshot } from "../../../../src/core/index.ts";
import { type CountedGrid, type FoundGrid, gridsIn, valueText } from "../../../../src/replay/internal.ts";
import { type Colour, type Colouring, colouringOf, marksOf } from "../model/grids.ts";
import type { Place } from "../model/places.ts";
import { number } from "../model/words.ts";
import { button } from "./button.ts";

const WIDTH_PX = 340;
const HEIGHT_PX = 220;
const MAX_CELL_PX = 24;
const MIN_MARK_PX = 6;
const ZOOMED_CELL_PX = 10;

interface Props {
  readonly snapshot: Snapshot;
  readonly differences: readonly (readonly Difference[])[];
  /** Whether the differences are from the recording, and not from the tick before. */
  readonly isDivergence: boolean;
  /** The value whose history is open. */
  readonly followed?: Place;
  onPlace?(place: Place): void;
}

type Cell = readonly [x: number, y: number];

/** The cells in view, and the pixels to a cell. */
type Viewport = { readonly [Side in "x" | "y" | "width" | "height" | "scale"]: number };

export function GridPanel({ snapshot, ...marking }: Props): ComponentChild {
  const grids = useMemo(() => gridsIn(snapshot), [snapshot]);
  const [chosen, setChosen] = useState<string>();
  const [isOpen, setOpen] = useState(true);
  const differing = useMemo(
    () => marking.isDivergence && grids.find((grid) => marksOf(grid, marking.differences).size > 0),
    [grids, marking.differences],
  );
  if (grids.length === 0) return null;
  const names = grids.map(nameOf);
  const found =
    grids[names.indexOf(chosen as string)] ?? (differing || grids.find(({ entity }) => !entity) || grids[0]);
  const onChange = (event: Event): void => setChosen((event.currentTarget as HTMLSelectElement).value);
  return h(
    "section",
    { class: "grid-panel" },
    h(
      "div",
      { class: "grid-choice" },
      h(
        "select",
        { "aria-label": "Grid", value: nameOf(found), onChange },
        names.map((value) => h("option", { value }, value)),
      ),
      h("small", null, `${found.grid.width} × ${found.grid.height}`),
      button(isOpen ? "Hide" : "Show", () => setOpen(!isOpen), { class: "link" }),
    ),
    isOpen && found.grid.cells.length > 0 && h(GridPicture, { key: nameOf(found), found, ...marking }),
  );
}

function nameOf({ entity, path }: FoundGrid): string {
  return entity === undefined ? path : `#${entity} ${path}`;
}

function GridPicture({
  found,
  differences,
  isDivergence,
  followed,
  onPlace,
}: Omit<Props, "snapshot"> & { found: FoundGrid }): ComponentChild {
  const { grid } = found;
  const canvas = useRef<HTMLCanvasElement>(null);
  const given = useRef(new Map<string, Colour>());
  const [centre, setCentre] = useState<Cell>();
  const [pointed, setPointed] = useState<Cell>();
  const colouring = useMemo(() => colouringOf(grid, given.current), [grid]);
  const marks = useMemo(() => marksOf(found, differences), [found, differences]);
  const viewport = useMemo(() => viewportOf(grid, centre), [grid, centre]);
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    draw(element, grid, viewport, colouring);
    outline(element, grid, viewport, marks.keys(), getComputedStyle(element).color);
    outline(element, grid, viewport, marksOf(found, followed ? [[followed]] : []).keys(), "white");
  }, [viewport, colouring, marks, followed]);

  function cellUnder({ clientX, clientY }: MouseEvent): Cell {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const along = (share: number, cells: number): number => Math.min(Math.max(Math.floor(share * cells), 0), cells - 1);
    return [
      viewport.x + along((clientX - box.x) / box.width, viewport.width),
      viewport.y + along((clientY - box.y) / box.height, viewport.height),
    ];
  }
  const canZoom = viewport.scale < ZOOMED_CELL_PX;
  function caption(): string {
    if (!pointed || pointed[0] >= grid.width || pointed[1] >= grid.height)
      return onPlace ? "Point at a cell, or click for its history." : "Point at a cell for its value.";
    const index = pointed[1] * grid.width + pointed[0];
    const [mark, step] = [marks.get(index), `[${pointed}]`];
    const inner = mark?.path.slice(found.path.length + step.length);
    const other = mark
      ? `, ${inner && `${inner} `}${isDivergence ? "expected" : "was"} ${valueText(mark.expected)}`
      : "";
    return `${step} ${valueText(grid.cells[index])}${other}`;
  }
  const entry = ({ label, colour }: Colouring["legend"][number]): ComponentChild =>
    h("li", { title: label }, colour && h("i", { style: { background: `rgb(${colour})` } }), label);
  return [
    h("canvas", {
      ref: canvas,
      role: "img",
      "aria-label": nameOf(found),
      onPointerMove: (event: MouseEvent) => setPointed(cellUnder(event)),
      onPointerLeave: () => setPointed(undefined),
      onClick(event: MouseEvent) {
        const cell = cellUnder(event);
        onPlace?.({ kind: found.kind, entity: found.entity, path: `${found.path}[${cell}]` });
        if (!canZoom) return;
        setCentre(cell);
        setPointed(undefined);
      },
    }),
    h("output", { class: "grid-cell", title: caption() }, caption()),
    h(
      "ul",
      { class: "grid-legend" },
      h("li", null, h("i", { class: "mark" }), `${isDivergence ? "not as recorded" : "changed"} ${number(marks.size)}`),
      colouring.legend.map(entry),
      centre &&
        h(
          "li",
          null,
          button("Zoom out", () => setCentre(undefined), { class: "link" }),
        ),
    ),
  ];
}

function viewportOf({ width, height }: CountedGrid, centre: Cell | undefined): Viewport {
  if (!centre) {
    const fit = Math.min(WIDTH_PX / width, HEIGHT_PX / height, MAX_CELL_PX);
    return { x: 0, y: 0, width, height, scale: fit < 2 ? fit : Math.floor(fit) };
  }
  const [across, down] = [Math.min(width, WIDTH_PX / ZOOMED_CELL_PX), Math.min(height, HEIGHT_PX / ZOOMED_CELL_PX)];
  const from = (at: number, shown: number, all: number): number =>
    Math.min(Math.max(at - (shown >> 1), 0), all - shown);
  const [x, y] = [from(centre[0], across, width), from(centre[1], down, height)];
  return { x, y, width: across, height: down, scale: ZOOMED_CELL_PX };
}

function draw(canvas: HTMLCanvasElement, grid: CountedGrid, viewport: Viewport, { colourOf }: Colouring): void {
  const { scale } = viewport;
  const [width, height] = [viewport.width, viewport.height].map((cells) => Math.max(Math.floor(cells * scale), 1));
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const image = context.createImageData(width, height);
  image.data.fill(255);
  for (let y = 0; y < height; y++) {
    const row = (viewport.y + Math.floor(y / scale)) * grid.width + viewport.x;
    for (let x = 0; x < width; x++)
      image.data.set(colourOf(grid.cells[row + Math.floor(x / scale)]), (y * width + x) * 4);
  }
  context.putImageData(image, 0, 0);
}

function outline(
  canvas: HTMLCanvasElement,
  grid: CountedGrid,
  viewport: Viewport,
  marks: Iterable<number>,
  colour: string,
): void {
  const { scale } = viewport;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  // Cells that are smaller than a mark share one, so that a single cell of a million still shows.
  const size = Math.max(scale, MIN_MARK_PX);
  const drawn = new Set<number>();
  context.strokeStyle = colour;
  context.lineWidth = 2;
  for (const index of marks) {
    const [x, y] = [(index % grid.width) - viewport.x, Math.floor(index / grid.width) - viewport.y];
    if (x < 0 || y < 0 || x >= viewport.width || y >= viewport.height) continue;
    const spot = Math.floor((y * scale) / size) * WIDTH_PX + Math.floor((x * scale) / size);
    if (drawn.has(spot)) continue;
    drawn.add(spot);
    context.strokeRect((x + 0.5) * scale - size / 2 + 1, (y + 0.5) * scale - size / 2 + 1, size - 2, size - 2);
  }
}
