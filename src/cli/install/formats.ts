import type { Host } from "../../hosts/host.ts";
import { BadSettings, jsonSettings, type SettingsFormat } from "./json-settings.ts";
import { pluginSettings } from "./plugin-settings.ts";

export function formatOf({ settings }: Host): SettingsFormat {
  return settings.plugin === undefined ? jsonSettings : pluginSettings;
}

/** Whether the host takes only plain JSON, and this is not. */
export function isIgnored(text: string, { settings }: Host): boolean {
  try {
    if (settings.isPlainJson) JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

/** Whether these settings have the host ask Gatehouse before a call. */
export function hasGate(text: string, host: Host): boolean {
  if (isIgnored(text, host)) return false;
  try {
    const entries = formatOf(host).ownEntries(text, host);
    return entries.some(({ event, entry }) => entry !== undefined && host.events.names.call.includes(event));
  } catch (fault) {
    if (fault instanceof BadSettings) return false;
    throw fault;
  }
}
