package bddup.agent;

/** Does a worker's part for the tests. */
public class Switch {
    public static void start(String mutant, long limit) {
        Mutants.startJob(mutant, mutant.isEmpty());
        Mutants.startScenario(limit);
    }

    public static boolean isEndless() {
        return Mutants.isEndless();
    }
}
