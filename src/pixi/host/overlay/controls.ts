/** The overlay's pause, step and speed. They show the driver's state, whoever changed it. */
import type { FrameDriver } from "../../../core/index.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

export function createControls(driver: FrameDriver, onUse: () => void): { element: HTMLElement; refresh(): void } {
  function button(className: string, textContent: string, use: () => void): HTMLButtonElement {
    const made = Object.assign(document.createElement("button"), { type: "button", className, textContent });
    made.onclick = () => {
      use();
      onUse();
    };
    // With the focus, it would take Space and Enter from the game.
    made.onmousedown = (event) => event.preventDefault();
    return made;
  }
  function setSpeed(speed = driver.speed): void {
    driver.speed = speed;
  }

  const pause = button("pause", "Pause", () => (driver.paused ? driver.resume() : driver.pause()));
  const step = button("step", "Step", () => driver.stepOnce());
  const slower = button("slower", "−", () => setSpeed(SPEEDS.findLast((speed) => speed < driver.speed)));
  const faster = button("faster", "+", () => setSpeed(SPEEDS.find((speed) => speed > driver.speed)));
  [slower.ariaLabel, faster.ariaLabel] = ["Slower", "Faster"];
  const speed = document.createElement("output");
  const element = document.createElement("nav");
  element.append(pause, step, slower, speed, faster);

  return {
    element,
    refresh() {
      const [label, factor] = [driver.paused ? "Resume" : "Pause", `${driver.speed}×`];
      pause.classList.toggle("paused", driver.paused);
      // Replacing a button's text between a press and its release can lose the click.
      if (pause.textContent !== label) pause.textContent = label;
      if (speed.textContent !== factor) speed.textContent = factor;
    },
  };
}
