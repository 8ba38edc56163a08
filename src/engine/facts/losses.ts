/** What a deletion, an overwrite or a git command would take. */
export const LOSS_FACTS = {};
