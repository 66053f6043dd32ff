// Plays a reply as a language model would write it, and lets each piece appear when the voice stream had it ready.

import { DELTA_LENGTH, type Page } from "../protocol.js";
import { byId } from "./dom.js";

/** Twenty tokens a second, which is slow enough to follow. */
const DELTA_MS = 50;
/** Only the end of a long reply is drawn. */
const SHOWN_LENGTH = 2000;

let timer: ReturnType<typeof setInterval> | undefined;

function draw({ rows, reply = "" }: Page, received: number): void {
  const written = byId("reply");
  written.textContent = reply.slice(Math.max(0, received - SHOWN_LENGTH), received);
  written.scrollTop = written.scrollHeight;
  [...byId("rows").children].forEach((item, k) => {
    item.classList.toggle("waiting", (rows[k].readyAt ?? 0) > received);
  });
}

export function stopReplay(): void {
  clearInterval(timer);
  timer = undefined;
  byId("replay").textContent = "Replay";
  byId("reply").hidden = true;
  for (const item of byId("rows").children) item.classList.remove("waiting");
}

function play(page: Page): void {
  let received = 0;
  byId("replay").textContent = "Stop";
  byId("reply").hidden = false;
  draw(page, received);
  timer = setInterval(() => {
    received += DELTA_LENGTH;
    if (received < (page.reply?.length ?? 0)) draw(page, received);
    else stopReplay();
  }, DELTA_MS);
}

export function offerReplay(page: Page): void {
  byId("replay").onclick = () => (timer === undefined ? play(page) : stopReplay());
}
