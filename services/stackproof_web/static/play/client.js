/** What this client calls itself in the runs that it sends. */
export const CLIENT = "stackproof-web/1";
