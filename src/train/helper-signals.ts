/** The states of a helper thread, which it and the training thread share in one integer. */
export const HelperState = { absent: 0, idle: 1, working: 2, failed: 3 } as const;
