import { readFileSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import { serveSite } from "../../scripts/site.js";
import { frameOfPng, useBrowser } from "../support/pages.js";

export const settingsOf = (link) => JSON.parse(Buffer.from(link.split("settings=")[1], "base64url"));
export const linkTo = (settings, version = 2) => `#v=${version}&settings=${btoa(JSON.stringify(settings))}`;

/** Presses a button on any page, and returns the file that it saves. */
export async function downloadFile(page, button) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Presses "Save PNG". The picture has the file's name, and its resolution in dots per inch if it states one. */
export async function download(page) {
  const { name, bytes } = await downloadFile(page, "Save PNG");
  const chunk = bytes.subarray(0, bytes.indexOf("IDAT")).indexOf("pHYs");
  const resolution = chunk < 0 ? undefined : Math.round(0.0254 * bytes.readUInt32BE(chunk + 4));
  return Object.assign(frameOfPng(bytes), { name, resolution });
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
    await this.page.evaluate(() => window.startFrames?.());
    await this.page.locator("#looks[aria-busy=true]").waitFor({ state: "hidden" });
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

  /** Sets controls of the panel, by their labels. `preset` presses a thumbnail. */
  async set(values) {
    for (const [name, value] of Object.entries(values)) {
      if (name === "preset") {
        await this.press(value);
        continue;
      }
      const control = this.control(name);
      const closedGroup = this.page.locator("details:not([open])", { has: control });
      if (await closedGroup.count()) await closedGroup.locator("summary").click();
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

  /** The settings of the page's own address, once it has been written. */
  async settings() {
    return settingsOf(await this.link());
  }

  subject() {
    return this.page.locator("#subject").textContent();
  }

  /** The picture that "Save PNG" gives, with its file name. */
  async saved() {
    await this.settle();
    return download(this.page);
  }

  /** The canvas as the screen shows it. */
  async shown() {
    await this.settle();
    const style = "#messages, #split { visibility: hidden } #view { outline: none }";
    return frameOfPng(await this.page.locator("#view").screenshot({ style }));
  }

  async link() {
    await this.press("Copy link");
    await this.status.getByText("The link is copied.").waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Runs in the page. The street is slow to compile, so no frame is drawn until a test first waits for one. */
function holdFrames() {
  const request = window.requestAnimationFrame;
  const held = [];
  window.requestAnimationFrame = (callback) => held.push(callback);
  window.startFrames = () => {
    Object.assign(window, { requestAnimationFrame: request, startFrames: undefined });
    for (const callback of held) request(callback);
  };
}

/** Serves the built site under a sub-path, and returns the function that visits it. */
export function useDemo(open = useBrowser()) {
  let site;
  beforeAll(async () => {
    site = await serveSite();
  });
  afterAll(() => site.close());

  return async ({ path = "", fragment = "", before = [], ...options } = {}) => {
    const page = await open(site.url, {
      fragment: path + fragment,
      viewport: { width: 730, height: 324 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      before: [path === "" ? holdFrames : [], before].flat(),
      ...options,
    });
    return new Visit(page);
  };
}

/** Runs in the page. */
export const withoutWebGL = () => {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...options);
  };
};
