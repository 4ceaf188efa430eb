// Times one roll of a parsed 4d6kh3+2 in @dice-roller/rpg-dice-roller, and prints the best of five batches as JSON.
const { DiceRoll } = require("@dice-roller/rpg-dice-roller");

const parsed = new DiceRoll("4d6kh3+2");
const batch = 10000;
let seconds = Infinity;
let sum = 0;
for (let run = 0; run < 5; run++) {
  const start = performance.now();
  for (let i = 0; i < batch; i++) {
    parsed.roll();
    sum += parsed.total;
  }
  seconds = Math.min(seconds, (performance.now() - start) / 1000 / batch);
}
console.log(JSON.stringify({ seconds, result: sum / 5 / batch }));
