// Tests what the page says about rows that never fired, about letters, and about visits within one tick.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report, root } from "./inspector.js";

const post = {
  "ann.csv": `state,on,if,do,to
A,after 5 ticks,,send Pay to bea after 30 ticks with PRICE; send Lost to none; send Late after 9s,
,after 7 ticks,PRICE > 0 and PRICE > 9,,B
B
constant,value
PRICE,4
`,
  "bea.csv": "state,on,to\nPoor,Pay,Rich\nRich\n",
};

const flood = {
  "ann.csv": "state,on,do\nA,Hi,n = value\nvariable,start\nn,0\n",
  "bee.csv": "state,on,do\nA,after 2 ticks,send Hi to ann with number\nvariable,start\nnumber,index\n",
  "world.csv": "agent,chart,count\nann,ann,\nbee,bee,300\n",
};

describe("the page", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), report(folder(post))]));
  after(() => browser.close());

  it("says why a row never fired, and links to a tick on which it was tried", () =>
    inspect(browser, file, async (inspector, page) => {
      assert.match(await inspector.text(".cause"), /the part PRICE > 9 of its if was false\. See ann on tick 7\./);
      await page.click(".cause button");
      assert.equal(await inspector.tick(), 7);
      assert.match(await inspector.text("#why .failed .words"), /was false: PRICE > 9 failed/);
      assert.equal(await inspector.text(".constants"), "PRICE = 4");
    }));

  it("links a delivery to its sending, and lists letters that did not arrive", () =>
    inspect(browser, file, async (inspector, page) => {
      await inspector.pick("bea");
      await inspector.goTo(35);
      assert.deepEqual(await inspector.texts(".letter-note"), [
        "Sent on tick 5, arrives on tick 35.",
        "Sent on tick 5, arrived on tick 35.",
      ]);
      await page.click("#why .words button");
      assert.deepEqual([await inspector.tick(), await inspector.text("#agent option:checked")], [5, "ann"]);
      await page.click(".filter:nth-child(2)");
      assert.deepEqual(await inspector.texts(".arrow"), ["Pay with 4", "Late"]);
      await page.click(".filter:nth-child(3)");
      assert.deepEqual(await inspector.texts(".letter-note"), ["Sent on tick 5, undeliverable on tick 5."]);
    }));

  it("pages through 300 letters of one tick", () =>
    inspect(browser, report(folder(flood), "--ticks", 3), async (inspector, page) => {
      await inspector.goTo(2);
      const seen = await inspector.texts(".arrow");
      while (await page.count("#mail .bar > :last-child:enabled")) {
        await page.withFirst("#mail .bar > :last-child", (later) => later.click());
        seen.push(...(await inspector.texts(".arrow")));
      }
      assert.deepEqual(seen, Array.from({ length: 300 }, (_, index) => `Hi with ${index + 1}`));
      for (let turn = 0; turn < 4; ++turn) await page.click("#why .bar > :last-child");
      assert.equal(await inspector.text("#why ol li:last-child .words"), "Set n to 300.");
    }));

  it("shows a visit that ends within its tick", () =>
    inspect(browser, report(join(root, "examples/westworld"), "--rate", 1.25), async (inspector, page) => {
      await inspector.pick("elsa");
      await inspector.goTo(17);
      await page.click("#next-change");
      assert.equal(await inspector.tick(), 18);
      assert.match(await inspector.text(".arrival"), /from Bathroom on tick 18 /);
      await inspector.goTo(17);
      await page.withAll("#chart [data-state]", (states) => {
        const bathroom = states.find((state) => state.textContent.includes("Bathroom"));
        bathroom.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      });
      assert.equal(await inspector.tick(), 18);
    }));
});
