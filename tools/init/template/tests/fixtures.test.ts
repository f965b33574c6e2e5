/** Every recorded run is a test case. */
import { test } from "bun:test";
import { testFixtures } from "ticktape/testing";
import game from "../src/game.ts";

testFixtures(test, game, new URL("../fixtures/replays", import.meta.url));
