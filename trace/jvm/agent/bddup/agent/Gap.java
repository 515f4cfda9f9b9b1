package bddup.agent;

/** Why a step's trace is not whole, from the mildest to the gravest. */
enum Gap {
    UNFOLLOWED, UNREAD, CUT, NO_PROBES;

    /** Thrown where the agent cannot stay exact. It follows no more of the scenario. */
    static final class Unfollowed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfollowed(String detail) {
            super(detail, null, false, false);
        }
    }
}
