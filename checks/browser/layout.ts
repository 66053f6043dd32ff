// Directions of writing, small screens and accessible names.
import { expect, it } from "vitest";
import { scratch } from "../../test/support.js";

const PHONE = { width: 360, height: 640 };
const FINGER = 44;

export function checkLayout({ page, type, click, open }) {
  const file = scratch();
  const directions = (selector) =>
    page.locator(selector).evaluateAll((found) => found.map((own) => getComputedStyle(own).direction));

  it("runs Arabic from right to left, whatever word it starts with, and keeps its numbers in view", async () => {
    await type("Linux نظام تشغيل مفتوح المصدر. يستخدمه كثير من الناس كل يوم. This one is in English.");
    expect(await directions("#input, #rows li")).toEqual(["rtl", "rtl", "rtl", "ltr"]);
    const number = await page
      .locator("#rows li")
      .first()
      .evaluate((item) => {
        const { content, right, width } = getComputedStyle(item, "::before");
        const room = item.getBoundingClientRect().right - item.querySelector(".text").getBoundingClientRect().right;
        return { isDrawn: content !== "none", right, fits: Number.parseFloat(width) < room };
      });
    expect(number).toEqual({ isDrawn: true, right: "0px", fits: true });
    const words = "مرحبا بكم جميعا سنتحدث اليوم عن البحر".split(" ");
    await open(file("talk.json", JSON.stringify(words.map((word, i) => ({ word, start: i / 2, speaker: "Host" })))));
    expect(new Set(await directions("#rows li, .timeline"))).toEqual(new Set(["rtl"]));
  });

  it("shows a tapped gap and its reasons together on a phone, with targets for a finger", async () => {
    await page.setViewportSize(PHONE);
    for (const sample of ["#sample-text", "#sample-speech"]) {
      await click(sample);
      const gap = page.locator(".gap").nth(4);
      await gap.click();
      const [own, sheet, verdict] = await Promise.all(
        [gap, page.locator("#reasons"), page.locator("#verdict")].map((part) => part.boundingBox()),
      );
      expect([own.y >= 0, own.y + own.height <= sheet.y, verdict.y + verdict.height < PHONE.height]).toEqual([
        true,
        true,
        true,
      ]);
      const heights = await page
        .locator(":is(button, select, .button):visible")
        .evaluateAll((found) => found.map((target) => target.offsetHeight));
      expect(Math.min(...heights)).toBeGreaterThanOrEqual(FINGER);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
      await page.click("#close-reasons");
      expect(await page.isVisible("#reasons")).toBe(false);
    }
  });

  it("brings a refusal into view on a phone", async () => {
    await page.setViewportSize(PHONE);
    await open(file("old.txt", Buffer.from("Le café est fermé.", "latin1")));
    const { y, height } = await page.locator("#problem").boundingBox();
    expect([y >= 0, Math.floor(y + height) <= PHONE.height]).toEqual([true, true]);
  });

  it("names a gap by its word and its verdict", async () => {
    await type("Ask Dr. Lund.");
    const name = /^After “Dr\.”\. Not cut: [\d.]+% is under the threshold of 50%/;
    expect(await page.getByRole("button", { name }).count()).toBe(1);
  });
}
