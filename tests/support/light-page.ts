/** Pages that cost little in software WebGL. Tests of what Pixi draws take ordinary ones. */

/** Everything runs but WebGL's own drawing, which is nine tenths of a frame. A page that `isSeen` draws, with rough edges. */
export async function newLightPage(browser, { isSeen = false } = {}) {
  const page = await browser.newPage();
  await page.evaluateOnNewDocument((isSeen) => {
    const gl = WebGL2RenderingContext.prototype;
    const [{ getParameter }, { getContext }] = [gl, HTMLCanvasElement.prototype];
    // Pixi's shader has a branch for each texture unit, and is compiled on every load.
    gl.getParameter = function (name) {
      return name === this.MAX_TEXTURE_IMAGE_UNITS ? 2 : getParameter.call(this, name);
    };
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return getContext.call(this, kind, { ...options, antialias: false });
    };
    if (!isSeen) for (const name of ["clear", "drawArrays", "drawElements"]) gl[name] = () => {};
  }, isSeen);
  return page;
}
