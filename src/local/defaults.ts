// Apart from the runtime, so that the command line can find a local server without loading one.

export const HOST = "127.0.0.1";
export const DEFAULT_PORT = "8787";
export const DEFAULT_STATE_DIR = ".gatehouse";
export const ACCOUNT_FILE = "account.json";
export const DATA_FOLDER = "data";
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
