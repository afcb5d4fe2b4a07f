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
 * Starts a browser, and returns the function that opens a site in it. A test fails on anything that reaches
 * the console, unless it is `tolerated`, and on any request that leaves the site.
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

  return async (url, { fragment = "", before = [], tolerated, ...options } = {}) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(90_000);
    page.on("pageerror", ({ stack }) => tolerated?.test(stack) || complaints.push(stack));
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
