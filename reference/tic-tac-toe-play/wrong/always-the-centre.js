// Wrong: it answers every line with the centre, taken or not.
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", () => console.log("2 2"));
