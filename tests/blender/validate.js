// Runs Khronos's validator on some .glb files, and fails on any error or warning.
const fs = require("fs");
const validator = require("gltf-validator");

async function main() {
  for (const path of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), { maxIssues: 0 });
    console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter((found) => found.severity < 2).slice(0, 5)) {
      console.log(`  ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
}

main();
