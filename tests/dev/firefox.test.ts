import { testDevPage } from "./dev-page.ts";

testDevPage("firefox");
