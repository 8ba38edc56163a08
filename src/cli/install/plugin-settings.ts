// For a host that loads a script. The file is all Gatehouse's: a comment, the entries, and the host's plugin.
import type { Host } from "../../hosts/host.ts";
import { BadSettings, type OwnEntry, type SettingsFormat } from "./json-settings.ts";

const HEADER = "// Written by `gatehouse init`, which replaces any changes.";
const ENTRIES_LINE = /^const HOOKS = (\{.*\});$/m;

export const pluginSettings: SettingsFormat = {
  withHooks(text, host, entries): string {
    if (text.trim() !== "" && !text.startsWith(HEADER)) throw new BadSettings("Gatehouse did not write it.");
    return sourceOf(host, entries);
  },
  withoutHooks: () => "",
  ownEntries,
};

function sourceOf({ settings }: Host, entries: object): string {
  return `${HEADER}\nconst HOOKS = ${JSON.stringify(entries)};\n${settings.plugin}`;
}

function ownEntries(text: string, host: Host): OwnEntry[] {
  if (!text.startsWith(HEADER)) return [];
  const entries = entriesIn(text);
  // Once the script is changed, nothing says that it runs any entry.
  const isIntact = text === sourceOf(host, entries);
  return Object.entries(entries).map(([event, entry]) => ({
    event,
    entry: isIntact ? entry : undefined,
    command: String(entry?.command),
  }));
}

function entriesIn(text: string): Record<string, { command?: unknown } | null> {
  try {
    return JSON.parse(ENTRIES_LINE.exec(text)?.[1] ?? "");
  } catch {
    throw new BadSettings("Its hooks cannot be read. Delete it, and run `gatehouse init` again.");
  }
}
