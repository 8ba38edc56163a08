/** Where the project's settings point. */
export const TARGET_FACTS = {};
