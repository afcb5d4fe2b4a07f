// Builds the benchmark page, runs it on this machine's GPU and prints its report.
// Arguments fill in the page's form: npm run bench -- sizes=1280x720 parts=webgl,cpu
import { launchBrowser } from "./browser.js";
import { buildSite, serveSite } from "./site.js";

await buildSite();
const site = await serveSite();
const browser = await launchBrowser({ gpu: true });
const page = await browser.newPage();
await page.goto(`${site.url}bench/?${["run", ...process.argv.slice(2)].join("&")}`, { timeout: 0 });
const status = page.getByRole("status").filter({ hasText: /^(Done|Failed)/ });
const outcome = await status.textContent({ timeout: 0 });
console.log(await page.locator("pre").textContent(), outcome);
if (outcome !== "Done.") process.exitCode = 1;
await browser.close();
await site.close();
