// The README's WebGL examples in Debian's Firefox, under Xvfb and Mesa. It runs with FIREFOX=1.
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { examples, readme } from "../package/readmeExamples.js";
import { appFolder, staged } from "../package/snippets.js";
import { Project } from "../support/Project.js";
import { frameOfPng } from "../support/pages.js";

const project = new Project();
beforeAll(() => project.installTarball("three", "postprocessing").copyIn(appFolder));
afterAll(() => project.remove());

/** Follows an example. No driver is attached to this browser, so the page sends its own picture. */
const sendPicture = `
const complaints = [];
console.error = console.warn = (...parts) => complaints.push(parts.join(" "));
renderer.setSize(96, 96);
globalThis.composer?.setSize(96, 96);
for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
const body = JSON.stringify({ png: renderer.domElement.toDataURL().split(",")[1], complaints });
await fetch("/picture", { method: "POST", body });`;

async function runInFirefox(code, profileName) {
  project.write(
    "main.js",
    staged(code.replace("const composer =", "const composer = globalThis.composer =")) + sendPicture,
  );
  let receive;
  const report = new Promise((resolve) => {
    receive = resolve;
  });
  const listen = ({ middlewares }) =>
    void middlewares.use("/picture", async (request, response) => {
      receive(JSON.parse(await text(request)));
      response.end();
    });
  const site = await project.serve({
    module: "main.js",
    plugins: [{ name: "picture", configurePreviewServer: listen }],
  });

  const profile = join(project.folder, profileName);
  mkdirSync(profile);
  // A proxy that is not there keeps Firefox's own requests on this machine.
  const preferences = {
    "webgl.force-enabled": true,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": true,
    "network.proxy.failover_direct": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  project.write(`${profileName}/user.js`, lines.join("\n"));
  const firefox = spawn("xvfb-run", ["-a", "firefox-esr", "--no-remote", "--profile", profile, site.url], {
    detached: true,
    stdio: "ignore",
  });
  const exit = new Promise((resolve) => firefox.on("close", resolve));
  onTestFinished(async () => {
    process.kill(-firefox.pid, "SIGTERM");
    await Promise.all([exit, site.close()]);
  });
  return report;
}

for (const [i, { name, check, needsWebGPU }] of examples.entries()) {
  if (needsWebGPU) continue;
  test(`the example of ${name} renders`, async () => {
    const { png, complaints } = await runInFirefox(readme[i].code, `profile${i}`);
    expect(complaints).toEqual([]);
    check(frameOfPng(Buffer.from(png, "base64")));
  });
}
