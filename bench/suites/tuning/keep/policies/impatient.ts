/** Stands in for a player who goes on pressing "buy" when the shop is sold out. */
import { person } from "./person.ts";

export default person(true);
