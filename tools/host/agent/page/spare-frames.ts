/**
 * For a page that only an agent sees, where software WebGL would take a whole core to draw what nobody looks at. While
 * the game is paused, animation frames come once a second. It goes into the page as text, so it uses nothing outside itself.
 */
export function spareFrames(): void {
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const timers = new Map<number, number>();
  window.requestAnimationFrame = (callback) => {
    function run(): void {
      timers.delete(id);
      callback(performance.now());
    }
    const id = request((now) => {
      const { ticktape } = window as { ticktape?: { driver?: { paused: boolean } } };
      if (ticktape?.driver?.paused) timers.set(id, window.setTimeout(run, 1000));
      else callback(now);
    });
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    clearTimeout(timers.get(id));
    timers.delete(id);
    cancel(id);
  };
}
