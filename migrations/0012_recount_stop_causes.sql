-- Roll-ups now count what caused each stop. Those that hold a stop are made again from the history.
UPDATE rollups SET stale = 1, revision = revision + 1 WHERE instr(counts, '"stoppedIds"') > 0;
