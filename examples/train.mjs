// Teaches the shipped model a house rule: a semicolon before a capital ends a unit.
import { loadTextModel, split } from "endmark";
import { train } from "endmark/train";

const sentences = ["tenant", "landlord", "agent", "buyer", "seller"].flatMap((party) =>
  ["rent", "fee", "tax", "deposit", "costs"].flatMap((sum) => [
    `The ${party} pays the ${sum}; `,
    `Mr. Reed keeps a record of the ${sum}. `,
  ]),
);
const model = loadTextModel((await train([{ sentences }], { adapt: true })).bytes);

const text = "The owner mends the roof; The guest locks the door. The cook buys the food; The host lays the table.";
console.log(`${split(text).length} clauses before, ${split(text, { model }).length} after`);
