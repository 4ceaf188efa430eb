// Times random playthroughs of an ink story in inkjs, and prints the best of five batches as JSON.
const { Compiler } = require("inkjs/full");

const story = new Compiler(require("node:fs").readFileSync(process.argv[2], "utf8")).Compile();
const batch = 100;
let seconds = Infinity;
let sections = 0;
for (let run = 0; run < 5; run++) {
  const start = performance.now();
  for (let i = 0; i < batch; i++) {
    story.ResetState();
    for (;;) {
      story.ContinueMaximally();
      sections++;
      if (story.currentChoices.length === 0) break;
      story.ChooseChoiceIndex(Math.floor(Math.random() * story.currentChoices.length));
    }
  }
  seconds = Math.min(seconds, (performance.now() - start) / 1000 / batch);
}
console.log(JSON.stringify({ seconds, result: sections / 5 / batch }));
