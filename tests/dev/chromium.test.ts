import { testDevPage } from "./dev-page.ts";

testDevPage("chromium");
