DROP TABLE `sla_approval_waits`;--> statement-breakpoint
DROP TABLE `sla_false_stops`;--> statement-breakpoint
DROP TABLE `sla_running_totals`;--> statement-breakpoint
-- SLAs now read the roll-ups, which gain latencies. Those that a 31-day window can reach are rebuilt from
-- the ledger's records, which outlast retention.
UPDATE rollups SET stale = 1, revision = revision + 1
WHERE last_at >= (unixepoch() - 32 * 86400) * 1000 AND counts -> '$.latencies' IS NULL;
