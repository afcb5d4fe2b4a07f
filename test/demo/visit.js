import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { serveSite } from "../../scripts/site.js";
import { Frame } from "../support/Frame.js";

/** Unlike a frame read from GL, it has its top row first and is not premultiplied. */
export function frameOfPng(bytes) {
  const { data, width, height } = PNG.sync.read(bytes);
  return new Frame(new Uint8Array(data), width, height);
}

/** One tab of the demo. */
class Visit {
  constructor(page) {
    this.page = page;
    this.alert = page.getByRole("alert");
    this.status = page.getByRole("status");
  }

  async settle() {
    await this.page.locator("#progress").waitFor({ state: "hidden" });
    await this.page.locator("#view[aria-busy=false]").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  setMode(name) {
    return this.page.getByRole("radio", { name }).check();
  }

  control(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  /** Sets controls of the panel, by their labels. */
  async set(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.control(name);
      if (typeof value === "boolean") await control.setChecked(value);
      else if (await control.evaluate(({ tagName }) => tagName === "SELECT"))
        await control.selectOption(value);
      else await control.fill(`${value}`).then(() => control.blur());
    }
  }

  async open(files, label = "Open files") {
    await this.page.getByLabel(label).setInputFiles(files);
    await this.settle();
  }

  subject() {
    return this.page.locator("#subject").textContent();
  }

  /** The file that "Save PNG" gives. */
  async saved() {
    await this.settle();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save PNG")]);
    return frameOfPng(readFileSync(await download.path()));
  }

  /** The canvas as the screen shows it. */
  async shown() {
    await this.settle();
    const style = "#meters, #messages, #split { visibility: hidden } #view { outline: none }";
    return frameOfPng(await this.page.locator("#view").screenshot({ style }));
  }

  async link() {
    await this.press("Copy link");
    await this.status.getByText("The link is copied.").waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/**
 * Serves the built site under a sub-path, and returns the function that visits it. A test fails on anything
 * that reaches the console, and on any request that leaves the site.
 */
export function useDemo() {
  let [site, browser, complaints] = [undefined, undefined, []];
  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    const heard = complaints;
    complaints = [];
    expect(heard, heard.join("\n")).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), site.close()]));

  return async ({ fragment = "", before, tolerated, waits = true, ...options } = {}) => {
    const page = await browser.newPage({
      viewport: { width: 730, height: 280 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (message) => {
      const isNoise = /GPU stall|KHR_parallel/.test(message.text()) || tolerated?.test(message.text());
      if (/warning|error/.test(message.type()) && !isNoise) complaints.push(message.text());
    });
    await page.route(
      ({ href }) => !href.startsWith(site.url),
      (route) => {
        complaints.push(`A request for ${route.request().url()}`);
        return route.abort();
      },
    );
    if (before) await page.addInitScript(before);
    await page.goto(site.url + fragment);
    const visit = new Visit(page);
    if (waits) await visit.settle();
    return visit;
  };
}
