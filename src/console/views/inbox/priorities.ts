export const PRIORITIES = { P0: "P0, the most urgent", P1: "P1", P2: "P2", P3: "P3, the least urgent" };

export type Priority = keyof typeof PRIORITIES;
