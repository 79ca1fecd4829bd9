// A real server and a real Chromium, shared by all tests. POLYCOVER and CHROMIUM override where they
// are looked for. With LIVE=1 the page comes from ../assets, so a change to it needs no compiling.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const binary = process.env.POLYCOVER ?? beside("../../../target/debug/polycover");

/** @param {string[]} args @param {string | Buffer} [input] */
export const polycover = (args, input) => execFileSync(binary, args, { input, encoding: "utf8", stdio: "pipe" });

function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const places = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM");
}

const server = spawn(binary, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill("SIGKILL"));
export const url = String((await once(server.stdout, "data"))[0]).trim();
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });

export async function stop() {
  await browser.close();
  server.kill("SIGKILL");
}

/** The server's CPU time so far, in hundredths of a second. */
export function serverTime() {
  if (!existsSync("/proc")) {
    const [minutes, seconds] = execFileSync("ps", ["-o", "time=", "-p", `${server.pid}`], { encoding: "utf8" }).split(":");
    return 100 * (60 * Number(minutes) + Number(seconds));
  }
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

/** @type {BrowserContextOptions} */
export const DESKTOP = { viewport: { width: 1280, height: 860 }, reducedMotion: "reduce" };
/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** A page for each kind of device. Starting one costs more than most tests. @type {Map<BrowserContextOptions, Page>} */
const pages = new Map();
/** @type {unknown[]} */
const problems = [];

/** @param {BrowserContextOptions} device */
async function pageFor(device) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  context.on("weberror", (failure) => problems.push(failure.error().stack));
  context.on("request", (request) => request.url().includes(url) || problems.push(request.url()));
  if (process.env.LIVE) {
    await context.route(/(\/|\.js|\.css)$/, (route) => route.fulfill({ path: beside(`../assets/${route.request().url().slice(url.length) || "index.html"}`) }));
  }
  const page = await context.newPage();
  await page.goto(`${url}icon.svg`);
  pages.set(device, page);
  return page;
}

/** @param {Page} page */
export const ready = (page) => page.waitForFunction(() => document.getElementById("areas")?.textContent);

/** @param {Page} page */
export async function load(page) {
  await page.goto(url);
  await ready(page);
  return page;
}

/**
 * A test that starts with nothing stored but `stored`. It fails on a script error, or on a request to anywhere else.
 * @param {(page: Page) => Promise<unknown>} steps
 * @param {{device?: BrowserContextOptions, stored?: Record<string, string>}} [start]
 */
export const visit = (steps, { device = DESKTOP, stored = {} } = {}) => async () => {
  const page = pages.get(device) ?? (await pageFor(device));
  await page.evaluate((entries) => {
    for (const area of [localStorage, sessionStorage]) area.clear();
    Object.assign(localStorage, entries);
  }, stored);
  try {
    await steps(await load(page));
  } finally {
    for (const other of page.context().pages()) if (other !== page) await other.close();
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.goto(`${url}icon.svg`);
    assert.deepEqual(problems.splice(0), []);
  }
};
