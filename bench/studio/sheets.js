// Measures the sheet editor: from a key press to its diagnostics on 500 rows, and frames while 5,000 rows scroll.
// Run it with node, and with the environment that tests/studio/studio.js describes.
import { launch, withStudio } from "../../tests/studio/studio.js";

/** A chart with five rules for each state. */
function chart(rowCount) {
  const states = rowCount / 5;
  const lines = ["variable,start", "hp,100", "state,on,if,do,to"];
  for (let state = 0; state < states; state++) {
    const next = (step) => `State${(state + step) % states}`;
    lines.push(
      `State${state},enter,,"say ""Now in ${state}, with {hp}""",`,
      `,Hit,hp > ${state},hp -= value,${next(1)}`,
      `,tick,hp < 100,"hp = min(hp + 1, 100)",`,
      `,Noise,chance(0.5),,${next(7)}`,
      `,after 2s,,,${next(2)}`,
    );
  }
  return { "big.csv": `${lines.join("\n")}\n` };
}

function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms, of ${sorted.length}`;
}

/** Runs in the page. It times the next key, up to the end of the frame that shows the message that the key causes. */
function timeNextKey() {
  const message = document.querySelector(".sheets-message");
  let start;
  addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  window.timed = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!message.textContent.includes(`'${document.querySelector(".sheets-input").value}'`)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(message, { subtree: true, childList: true, characterData: true });
  });
}

/** Runs in the page. It scrolls by this many pixels in each frame, and returns the times between the frames. */
async function timeScrolling(pixels) {
  const scroller = document.querySelector(".sheets-scroller");
  const times = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 240; frame++) {
    scroller.scrollTop = frame * pixels;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

async function timeTyping(studio) {
  await studio.click("#sheets-E5");
  const times = [];
  for (const letter of "zqxj".repeat(10)) {
    await studio.evaluate(timeNextKey);
    await studio.press(letter);
    times.push(await studio.evaluate(() => window.timed));
  }
  await studio.press("Escape");
  return summary(times);
}

const browser = await launch();
try {
  await withStudio(browser, { files: chart(500) }, async (studio) => {
    console.log(`500 rows, from a key to its diagnostics: ${await timeTyping(studio)}`);
  });
  await withStudio(browser, { files: chart(5000) }, async (studio) => {
    for (const pixels of [48, 480]) {
      const times = await studio.evaluate(timeScrolling, pixels);
      console.log(`5,000 rows, frames at ${pixels} pixels each: ${summary(times)}`);
    }
    await studio.evaluate(() => document.querySelector(".sheets-scroller").scrollTo(0, 0));
    console.log(`5,000 rows, from a key to its diagnostics: ${await timeTyping(studio)}`);
  });
} finally {
  await browser.close();
}
