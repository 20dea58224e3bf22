// Rolls the lines and tables on standard input with BCDice, and prints what it made of each.
const { DynamicLoader, UserDefinedDiceTable } = require("bcdice");

async function main() {
  const { lines, tables } = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const DiceBot = await new DynamicLoader().dynamicLoad("DiceBot");
  const brief = (result) => result && { text: result.text, dice: result.rands };
  const rollTable = (text) => {
    const table = new UserDefinedDiceTable(text);
    return table.validate() ? brief(table.roll()) : null;
  };
  const rolled = { lines: lines.map((line) => brief(DiceBot.eval(line))), tables: tables.map(rollTable) };
  process.stdout.write(JSON.stringify(rolled));
}

main();
