import { viewerSuite } from "./suite.ts";

viewerSuite("firefox");
