/** The style of a sweep's charts, wide or narrow. A policy has a shape as well as a colour. Causes are pale, and phases dark. */
export const SWEEP_STYLE = `
.badge { padding: .1rem .4rem; font-size: .7rem; font-weight: 700; white-space: nowrap; color: var(--card); background: var(--bad); border-radius: 4px; }
.finding { margin-top: .9rem; padding-left: .8rem; border-left: 3px solid var(--bad); } .finding p { margin: .2rem 0; }
.random { --hue: light-dark(#6b7482, #a3acba); } .honest { --hue: light-dark(#1769c2, #62adff); }
.explore { --hue: light-dark(#1d7a46, #5fd394); } .module { --hue: light-dark(#8a3fb8, #cf9bf0); }
.clairvoyant { --hue: light-dark(#b35900, #ffb057); } b { color: var(--hue, var(--ink)); } em { color: var(--bad); font-style: normal; white-space: nowrap; }
.group { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: 0 1rem; padding: .4rem 0; border-top: 1px solid var(--rule); }
.group.head { border: 0; padding: 0; }
.line { display: grid; grid-template-columns: 13rem minmax(0, 1fr) 16rem; gap: 0 1.25rem; align-items: center; font-size: .82rem; }
.line.pair { grid-template-columns: 13rem 1fr 1fr; } .line.rung { grid-template-columns: minmax(0, 1fr) 22rem; }
.axis, .track { position: relative; height: 1.4rem; } .axis span { position: absolute; translate: -50%; color: var(--dim); font-size: .72rem; white-space: nowrap; }
.track { background: linear-gradient(90deg, var(--rule) 1px, transparent 0) 0 0 / 25% 100%; border-right: 1px solid var(--rule); }
.track i { position: absolute; top: 50%; translate: 0 -50%; } .track .dot { translate: -50% -50%; }
.threshold { height: 100%; background: var(--bad); opacity: .16; }
.interval { height: 4px; border-radius: 2px; background: var(--hue); opacity: .45; } .gap { height: 8px; background: #e6900055; }
i.dot { width: 11px; height: 11px; border: 2px solid var(--hue); border-radius: 50%; background: var(--hue); }
i.dot.random { width: 8px; height: 8px; border-radius: 0; } i.dot.clairvoyant { border-radius: 1px; rotate: 45deg; }
i.dot.explore { width: 5px; height: 15px; border-radius: 0; } i.dot.module { width: 15px; height: 6px; }
.cohort i.dot { background: var(--card); }
.legend { display: flex; flex-wrap: wrap; gap: 0 .8rem; align-self: end; margin-bottom: .4rem; font-size: .82rem; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: .35rem; border-radius: 2px; } .legend i.dot.honest { border-radius: 50%; }
.stack { display: flex; height: 1.05rem; margin: .15rem 0; background: #8881; border-radius: 3px; overflow: hidden; }
.stack i { font: 600 .7rem/1.05rem system-ui, sans-serif; color: #10141b; text-align: center; box-shadow: inset -1px 0 var(--card); }
.c0 { --fill: #ee8866; } .c1 { --fill: #77aadd; } .c2 { --fill: #eedd88; } .c3 { --fill: #ffaabb; }
.c4 { --fill: #b9a0e8; } .c5 { --fill: #44bb99; } .c6 { --fill: #bbcc33; } .rest { --fill: #bbb; } .cause { background: var(--fill); }
.phase.c0 { --fill: #1d5c7a; } .phase.c1 { --fill: #7a3b8f; } .phase.c2 { --fill: #2b6e35; } .phase.c3 { --fill: #96501a; }
.phase.c4 { --fill: #3c46a8; } .phase.c5 { --fill: #a32552; } .phase.c6 { --fill: #6b6611; } .phase.rest { --fill: #555; }
.phase { background: var(--fill); } .stack i.phase { color: #fff; }
.scroll { overflow-x: auto; } table { width: 100%; border-collapse: collapse; font-size: .82rem; white-space: nowrap; }
tr > :nth-child(n+10) { min-width: 9rem; white-space: normal; overflow-wrap: break-word; }
th, td { padding: .25rem .5rem; text-align: left; border-top: 1px solid var(--rule); } tr > :nth-child(n+4):nth-child(-n+9) { text-align: right; }
summary { cursor: pointer; } summary h2 { display: inline; }
@media (max-width: 56rem) {
  .group { display: block; } .line, .line.pair, .line.rung { grid-template-columns: 1fr 1fr; gap: 0 .6rem; }
  .track, .axis { grid-column: 1 / -1; order: 1; margin: 0 .5rem; } .track { height: 1.1rem; } .figure { text-align: right; }
  .pair > :first-child, .rung .figure { grid-column: 1 / -1; text-align: left; }
}
`;
