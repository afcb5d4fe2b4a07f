// Debian's Firefox and WebKit, under Xvfb and Mesa. Each function opens an address until the test ends.
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

function runOnDisplay(...command) {
  const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" };
  const child = spawn("xvfb-run", ["-a", ...command], { detached: true, stdio: "ignore", env });
  const exit = new Promise((resolve) => child.on("close", resolve));
  onTestFinished(async () => {
    process.kill(-child.pid, "SIGTERM");
    await exit;
  });
}

/** A proxy that is not there keeps Firefox's own requests on this machine. */
const firefoxPreferences = {
  "webgl.force-enabled": true,
  "network.proxy.type": 1,
  "network.proxy.socks": "127.0.0.1",
  "network.proxy.socks_port": 9,
  "network.proxy.socks5_remote_dns": true,
  "network.proxy.failover_direct": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

export const browsers = {
  Firefox(url, folder) {
    const profile = join(folder, "profile");
    mkdirSync(profile);
    const lines = Object.entries(firefoxPreferences).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
    );
    writeFileSync(join(profile, "user.js"), lines.join("\n"));
    runOnDisplay("firefox-esr", "--no-remote", "--profile", profile, url);
  },

  async WebKit(url) {
    const port = await freePort();
    runOnDisplay("WebKitWebDriver", `--port=${port}`);
    const driver = `http://127.0.0.1:${port}`;
    const post = async (path, body) =>
      (await fetch(driver + path, { method: "POST", body: JSON.stringify(body) })).json();
    await vi.waitFor(() => fetch(`${driver}/status`), { timeout: 60_000 });
    const { value } = await post("/session", { capabilities: { alwaysMatch: { pageLoadStrategy: "none" } } });
    if (!value.sessionId) throw new Error(value.message);
    await post(`/session/${value.sessionId}/url`, { url });
  },
};
