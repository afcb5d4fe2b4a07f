import { build, preview } from "vite";

/** Builds the demo, the examples and the benchmark into `build/`. */
export const buildSite = () => build({ logLevel: "warn" });

/**
 * Serves the built site on loopback, under a sub-path as a host of pages would.
 * @returns {Promise<{ url: string, close(): Promise<void> }>}
 */
export async function serveSite() {
  const server = await preview({
    base: "/three-noir/",
    appType: "mpa",
    preview: {
      host: "127.0.0.1",
      port: 0,
      // An isolated page gets a finer clock.
      headers: {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
      },
    },
  });
  return { url: `${server.resolvedUrls?.local[0]}`, close: () => server.close() };
}
