import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { built, levelTools, pageTest, ready, scopeSim, scratch } from "./harness.js";
import { light, pass, ticksPlayed, withSteppedMonitor } from "./monitor.js";

/** @import { Page } from "playwright-core" */

const stepped = { before: withSteppedMonitor };

/** A page whose one level is won by holding Right for under two seconds. */
function flatPage() {
  writeFileSync(scratch("flat.csv"), "X,Y\n1 to 12,40\n");
  levelTools("web", "flat.csv", "-o", "flat.html");
  return scratch("flat.html");
}

/**
 * @param {Page} page
 * @param {string} key
 * @param {number} seconds
 */
async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await pass(page, seconds);
  await page.keyboard.up(key);
}

/** @param {Page} page */
const bestTicks = (page) =>
  page.evaluate(async () => {
    const [play, { current }] = [
      await import("page/play/index.js"),
      await import("page/cartridge.js"),
    ];
    const run = play.bestRun({ cartridge: current(), game: "runner", stage: 0 });
    return run && play.runTicks(run);
  });

pageTest(
  "it opens on the game, and every game, rig and knob changes the picture",
  async ({ page }) => {
    const look = () => pass(page, 0.4).then(() => light(page));
    const first = await look();
    assert.equal(await page.getByLabel("Game").inputValue(), "runner");
    assert.ok(first.bright > 0.002 && first.green > first.red, JSON.stringify(first));

    const seen = [first.bright];
    const choices = [
      ...["lander", "racer", "maze", "fighter", ""].map((game) => ["#game", game]),
      ["[name=rig]", "sweep"],
      ["[name=preset]", "digital"],
    ];
    for (const [list, value] of choices) {
      await page.selectOption(list, value);
      const { bright } = await look();
      assert.ok(bright > 0.0005 && !seen.includes(bright), `${value}: ${bright}`);
      seen.push(bright);
    }
    await page.getByRole("button", { name: "Reset" }).click();
    await page.locator("[name=scopeRate]").waitFor({ state: "hidden" });
    const usual = await look();
    await page.getByLabel("Intensity").fill("-16");
    assert.ok((await look()).bright < usual.bright / 2);
    await page.getByLabel("Intensity").fill("0");
    await page.getByLabel("Phosphor").selectOption("amber");
    await page.locator("[name=view]").selectOption("both");

    await page.reload();
    await ready(page);
    const kept = await look();
    assert.ok(kept.red > kept.green && kept.aspect === 2, JSON.stringify(kept));
  },
  stepped,
);

pageTest("the scope's settings of version 1 still open", async ({ page }) => {
  const settings = { rig: "sweep", preset: "digital", view: "both", colour: "amber", focus: "3" };
  const stored = JSON.stringify({ ...settings, graticule: false, version: 1 });
  await page.evaluate((text) => localStorage.setItem("trace-runner/scope", text), stored);
  await page.reload();
  await ready(page);
  for (const [name, value] of Object.entries(settings)) {
    assert.equal(await page.locator(`#scope [name=${name}]`).inputValue(), value);
  }
  assert.equal(await page.locator("[name=graticule]").isChecked(), false);
});

pageTest(
  "keys and a gamepad reach the game, which keeps its speed and pauses when hidden",
  async ({ page }) => {
    await pass(page, 0.2);
    for (const monitorHz of [144, 10]) {
      const before = (await ticksPlayed(page)).length;
      await pass(page, 0.5, monitorHz);
      assert.ok(Math.abs((await ticksPlayed(page)).length - before - 30) <= 1, `${monitorHz} Hz`);
    }
    await hold(page, "ArrowRight", 0.2);
    await page.keyboard.press("Space");
    await pass(page, 2 / 60, 60);
    assert.deepEqual((await ticksPlayed(page)).slice(-3), ["RIGHT", "A", ""]);

    await page.evaluate(() => {
      const gamepad = { buttons: [{ pressed: false }, { pressed: true }], axes: [-1, 0] };
      Object.assign(navigator, { getGamepads: () => [null, gamepad] });
    });
    await pass(page, 0.2);
    assert.equal((await ticksPlayed(page)).at(-1), "B LEFT");

    const ticks = (await ticksPlayed(page)).length;
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await pass(page, 5);
    assert.equal((await ticksPlayed(page)).length, ticks);
    await page.getByRole("button", { name: "Paused" }).click();
    await pass(page, 0.2);
    assert.equal((await ticksPlayed(page)).length, ticks + 1);
  },
  stepped,
);

pageTest(
  "the piezos are heard, and so is the microphone",
  async ({ page }) => {
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        const isLoud = this.buffer?.getChannelData(0).some((level) => Math.abs(level) > 0.05);
        if (isLoud) document.body.dataset.heard = "";
        start.call(this, when);
      };
    });
    await page.getByLabel("Game").selectOption("fighter");
    await page.getByRole("button", { name: "Microphone" }).click();
    await page.locator("#microphone[aria-pressed=true]").waitFor();
    // Chromium's stand-in microphone beeps twice a second, by the real clock.
    const hasHeardBeep = async () =>
      (await ticksPlayed(page)).some((tick) => /voice1?=[1-9]/.test(tick));
    for (
      let tries = 0;
      !(await hasHeardBeep()) || !(await page.locator("[data-heard]").count());
    ) {
      assert.ok(++tries < 300, `${(await ticksPlayed(page)).at(-1)}`);
      await page.waitForTimeout(200);
      await pass(page, 0.2);
    }
  },
  stepped,
);

pageTest(
  "a record outlasts a reload and reaches a second tab",
  async ({ page, context, url }) => {
    const other = await context.newPage();
    await other.goto(url);
    await ready(other);
    assert.equal(await bestTicks(other), null);

    await hold(page, "ArrowRight", 5);
    const best = await bestTicks(page);
    assert.ok(best && best < 300);
    for (let tries = 0; (await bestTicks(other)) !== best; tries++) assert.ok(tries < 1000);
    await other.close();

    await page.reload();
    await ready(page);
    await hold(page, "ArrowRight", 0.4);
    await pass(page, 1);
    await hold(page, "ArrowRight", 5);
    assert.equal(await bestTicks(page), best);
  },
  { ...stepped, from: "http", file: flatPage },
);

pageTest(
  "the page of another game plays it, and says when records cannot be stored",
  async ({ page }) => {
    assert.deepEqual(await page.locator("nav button:visible").allTextContents(), ["Play", "Share"]);
    assert.deepEqual(await page.locator("#game option").allTextContents(), ["MENU", "BALL"]);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await hold(page, "ArrowRight", 1.4);
    assert.match(`${await page.locator("#status").textContent()}`, /full or blocked/);
  },
  { ...stepped, file: () => built("firmware/trace-runner-own_game.html") },
);

pageTest(
  "on a phone, two thumbs work the pad and nothing is wider than the screen",
  async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    const touch = async (/** @type {string} */ key, /** @type {number} */ id) => {
      const box = await page.locator(`[data-key=${key}]`).boundingBox();
      assert.ok(box && box.width >= 44 && box.y + box.height <= 740);
      return { x: box.x + box.width / 2, y: box.y + box.height / 2, id };
    };
    for (const button of ["Full screen", "Leave full screen"]) {
      await page.getByRole("button", { name: button, exact: true }).tap();
      await page.evaluate(() => scrollTo(0, 0));
      const touchPoints = [await touch("ArrowRight", 0), await touch("KeyX", 1)];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await pass(page, 0.2);
      assert.equal((await ticksPlayed(page)).at(-1), "A RIGHT");
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await pass(page, 0.2);
      assert.equal((await ticksPlayed(page)).at(-1), "");
    }
    for (const tab of await page.locator("body > header nav button").all()) {
      await tab.tap();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  { ...stepped, phone: true },
);

pageTest(
  "a replay gives the host's samples on both rigs, and a damaged one gets a message",
  async ({ page }) => {
    const FRAMES = 20;
    const picker = page.locator("#replay-file");
    for (const [game, rig] of [
      ["runner", "sweep"],
      ["racer", "xy"],
    ]) {
      const text = `trace-runner replay 2\ngame ${game}\nseed 7\n8 RIGHT\n30 A LEFT\n`;
      writeFileSync(scratch("run.replay"), text);
      const length = ["--seconds", `${FRAMES / 60}`];
      scopeSim("render", "--replay", "run.replay", "--rig", rig, length, "-o", "host.csv");
      const rows = readFileSync(scratch("host.csv"), "utf8").trim().split("\n").slice(1);
      const codes = Uint16Array.from(rows.flatMap((row) => row.split(",", 3).slice(1).map(Number)));

      await page.locator("[name=rig]").selectOption(rig);
      await picker.setInputFiles(scratch("run.replay"));
      const digest = await page.evaluate(async (frames) => {
        const rust = await import("page/play/calls.js");
        while (!new TextDecoder().decode(rust.take().replay).includes("seed 7")) {
          await new Promise((resolve) => setTimeout(resolve));
        }
        const samples = Array.from({ length: frames }, () => {
          rust.advance(1, [], new Float32Array());
          return rust.samples().slice();
        });
        const hash = await crypto.subtle.digest("SHA-256", await new Blob(samples).arrayBuffer());
        return btoa(String.fromCharCode(...new Uint8Array(hash)));
      }, FRAMES);
      assert.ok(codes.length > 100_000);
      assert.equal(digest, createHash("sha256").update(codes).digest("base64"), game);
      await page.getByLabel("Game").selectOption("lander");
    }
    await picker.setInputFiles({ name: "x", mimeType: "", buffer: Buffer.from("<b>") });
    await page.locator("#status", { hasText: "this is not a replay" }).waitFor();
    assert.equal(await page.getByLabel("Game").inputValue(), "lander");
  },
  stepped,
);
