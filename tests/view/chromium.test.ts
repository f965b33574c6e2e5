import { viewerSuite } from "./suite.ts";

viewerSuite("chromium");
