/** All that a player can do. */
import { action, field } from "ticktape";

export const MoveX = action.axis("moveX");
export const MoveY = action.axis("moveY");
export const Aim = action.pointer("aim");
/** A second stick, for those with no mouse: pushing it aims and fires. */
export const ShootX = action.axis("shootX");
export const ShootY = action.axis("shootY");
export const Fire = action.button("fire");
export const Dash = action.button("dash");
export const Buy = action.intent("buy", { upgrade: field.enum("spread", "rapid", "power") });

export type Upgrade = typeof Buy.fields.upgrade.initial;
