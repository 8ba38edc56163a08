import { Command } from "commander";
import { restore } from "./deploy/restore.ts";
import { runWrangler } from "./wrangler.ts";

await new Command("npm run restore --")
  .description("Overwrites the deployed main database with its earlier state. See docs/operations.md first.")
  .argument("<point>", "a time of the last 30 days, such as 2027-01-02T09:30:00Z, or a bookmark")
  .action(async (point: string) => {
    try {
      console.log(`Restored. To undo it: npm run restore -- ${await restore(runWrangler, point)}`);
    } catch (error) {
      console.error(`The restore stopped. ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  })
  .parseAsync();
