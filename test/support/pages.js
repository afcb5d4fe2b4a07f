import { PNG } from "pngjs";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, vi } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { Frame } from "./Frame.js";

/** Unlike a frame read from GL, it has its top row first and is not premultiplied. */
export function frameOfPng(bytes) {
  const { data, width, height } = PNG.sync.read(bytes);
  return new Frame(new Uint8Array(data), width, height);
}

/**
 * Starts a browser, and returns the function that opens a site in it. A test fails on any console message that is not
 * `tolerated`, on any request that leaves the site, and on any uncaught exception. A test that expects exceptions
 * passes an `exceptions` array, and asserts on what it collects.
 */
export function useBrowser() {
  let browser;
  const complaints = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    const heard = complaints.splice(0);
    expect(heard, heard.join("\n")).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (url, { fragment = "", before = [], tolerated, exceptions = complaints, ...options } = {}) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(90_000);
    page.on("pageerror", ({ stack }) => exceptions.push(stack));
    page.on("console", (message) => {
      const isNoise = /GPU stall|KHR_parallel/.test(message.text()) || tolerated?.test(message.text());
      if (/warning|error/.test(message.type()) && !isNoise) complaints.push(message.text());
    });
    await page.route(
      ({ href }) => !href.startsWith(url),
      (route) => {
        complaints.push(`A request for ${route.request().url()}`);
        return route.abort();
      },
    );
    for (const script of [before].flat()) await page.addInitScript(script);
    await page.goto(url + fragment);
    return page;
  };
}

/** Opens one module of a project, in a square page. */
export async function openModule(open, project, module, { importMap, ...options } = {}) {
  const site = await project.serve({ module, importMap });
  onTestFinished(site.close);
  return open(site.url, { viewport: { width: 96, height: 96 }, ...options });
}

/** Waits until the page shows a frame that `check` accepts, since nothing tells when its first is drawn. */
export function expectToShow(page, check) {
  return vi.waitFor(async () => check(frameOfPng(await page.screenshot())), { timeout: 30_000 });
}

/** Lets a page's animation run on by some seconds, in frames of a tenth of a second, however long they take to draw. */
export function animateFor(page, seconds) {
  return page.evaluate(async (frameCount) => {
    const request = window.requestAnimationFrame;
    let skipped = 0;
    window.requestAnimationFrame = (callback) => request((time) => callback(time + skipped));
    for (let frame = 0; frame <= frameCount; frame++) {
      await new Promise(request);
      skipped += 100;
    }
  }, 10 * seconds);
}
