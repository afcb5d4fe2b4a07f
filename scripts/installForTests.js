// Installs what the tests need beyond the packages: a browser, and the release of three that THREE names.
import { installBrowser } from "./browser.js";
import { installThree } from "./threeVersion.js";

installBrowser();
if (process.env.THREE) installThree(process.env.THREE);
