/** Prints a run's hashes, and how this process answers a request to generate code. */
import { createSim } from "ticktape";
import { busy, errorOf, future } from "../games.js";

const refusal = errorOf(() => new Function("return 1")())?.name;
console.log(JSON.stringify({ refusal, hashes: future(createSim(busy, { seed: 5 }), 60) }));
