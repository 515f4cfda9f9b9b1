package bddup.agent;

/** Why a step's trace is not whole, from the mildest to the gravest. */
enum Gap {
    UNFOLLOWED("unfollowed"), UNREAD("unread"), CUT("cut"), NO_PROBES("no-probes");

    /** Its name in the stream. */
    final String reason;

    Gap(String reason) {
        this.reason = reason;
    }

    /** Thrown where the agent cannot stay exact. It follows no more of the scenario. */
    static final class Unfollowed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfollowed(String detail) {
            super(detail, null, false, false);
        }
    }
}
