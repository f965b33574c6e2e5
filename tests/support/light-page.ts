/** Pages that cost little in software WebGL, for the tests of the tools. Tests of what a renderer draws take ordinary ones. */

/** Pixi's shader has a branch for each texture unit, and is compiled on every load. This page reports only two units. */
export async function newLightPage(browser) {
  const page = await browser.newPage();
  await page.evaluateOnNewDocument(() => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_IMAGE_UNITS ? 2 : getParameter.call(this, name);
    };
  });
  return page;
}
