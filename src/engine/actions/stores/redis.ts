import { wordMap } from "../../text/language/words.ts";
import { type Impact, lasting, undoable, unknown } from "../operation/impact.ts";

/** A command, or a command and its subcommand joined by a colon. */
const COMMANDS = wordMap({
  read: `GET MGET GETRANGE STRLEN EXISTS TYPE TTL PTTL KEYS SCAN RANDOMKEY DBSIZE INFO PING ECHO TIME SELECT AUTH
    HELLO QUIT MULTI EXEC DISCARD WATCH UNWATCH HGET HMGET HGETALL HKEYS HVALS HLEN HEXISTS HSCAN LRANGE LLEN LINDEX
    SMEMBERS SISMEMBER SCARD SSCAN SINTER SUNION SDIFF ZRANGE ZREVRANGE ZRANGEBYSCORE ZSCORE ZCARD ZRANK ZCOUNT ZSCAN
    XRANGE XREVRANGE XLEN XREAD XINFO XPENDING PFCOUNT GETBIT BITCOUNT OBJECT MEMORY SLOWLOG LATENCY MONITOR COMMAND
    SUBSCRIBE PSUBSCRIBE PUBSUB ROLE LASTSAVE DUMP JSON.GET FT.SEARCH FT.INFO CONFIG CLIENT CLUSTER ACL MODULE SCRIPT
    FUNCTION SENTINEL`,
  write: `SET SETEX SETNX MSET APPEND INCR INCRBY DECR DECRBY EXPIRE PEXPIRE EXPIREAT PERSIST RENAME COPY HSET HMSET
    HINCRBY LPUSH RPUSH LPOP RPOP LSET SADD ZADD ZINCRBY XADD XACK XGROUP PFADD SETBIT PUBLISH SAVE BGSAVE
    BGREWRITEAOF JSON.SET FT.CREATE`,
  delete: "DEL UNLINK GETDEL HDEL SREM SPOP ZREM LREM LTRIM XDEL XTRIM ZREMRANGEBYSCORE JSON.DEL",
  flush: "FLUSHALL FLUSHDB SWAPDB CLUSTER:RESET CLUSTER:FLUSHSLOTS FT.DROPINDEX",
  stop: "SHUTDOWN DEBUG FAILOVER CLIENT:KILL CLIENT:PAUSE CLUSTER:FAILOVER CLUSTER:FORGET SENTINEL:REMOVE",
  server: `CONFIG:SET CONFIG:REWRITE MODULE:LOAD MODULE:LOADEX SLAVEOF REPLICAOF MIGRATE SCRIPT:FLUSH FUNCTION:FLUSH
    FUNCTION:LOAD`,
  account: "ACL:SETUSER ACL:DELUSER",
  script: "EVAL",
});
const SCRIPT_CALL = /redis\s{0,8}\.\s{0,8}p?call\s{0,8}\(\s{0,8}(?:["']([\w.]{1,32})["']\s{0,8}[,)])?/gi;

/** Only by commands that are neither SQL nor English. */
export function isRedis(text: string): boolean {
  return /^\s*(?:flush(?:all|db)(?: a?sync)?[\s;]*$|(?:config set|slaveof|replicaof|acl setuser) )/i.test(
    text,
  );
}

/** One command a line. */
export function readRedis(text: string): Impact[] {
  if (/^\s*["']?eval\b/i.test(text)) return readScript(text);
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return lines.length > 0 ? lines.flatMap(readLine) : [undoable("read", "database", "Redis")];
}

function readLine(line: string): Impact[] {
  const [name = "", ...operands] = line.replace(/["';]/g, "").trim().split(/\s+/);
  const [first = ""] = operands;
  const command = name.toUpperCase();
  const meaning = COMMANDS.get(`${command}:${first.toUpperCase()}`) ?? COMMANDS.get(command);
  switch (meaning) {
    case "read":
      return [undoable("read", "rows", first)];
    case "write":
      return [undoable("write", "rows", first)];
    case "delete":
      return [
        operands.some((key) => key.includes("*"))
          ? lasting("delete", "rows", first, "bulk")
          : lasting("delete", "rows", first),
      ];
    case "flush":
      return [lasting("delete", "database", "in Redis")];
    case "stop":
      return [undoable("disable", "service", "the Redis server")];
    case "server":
      return [lasting("execute", "database", `${command} ${first}`.trim(), "server_access")];
    case "account":
      return [undoable("grant", "identity", operands[1] ?? "")];
    case "script":
      return readScript(line);
    default:
      return [unknown("it is not a known Redis command")];
  }
}

/** A Lua script is judged by the commands that it calls. */
function readScript(script: string): Impact[] {
  const called = [...script.matchAll(SCRIPT_CALL)].map(([, name]) => name?.toUpperCase());
  const listsKeys = called.includes("KEYS") || called.includes("SCAN");
  const impacts = [...new Set(called)].flatMap((name) => {
    if (name === undefined || name === "EVAL") return [unknown("the script chooses its commands as it runs")];
    return readLine(listsKeys ? `${name} *` : name);
  });
  return [undoable("execute", "database", "a Lua script"), ...impacts];
}
