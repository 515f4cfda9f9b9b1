package store;

public class Turnstile {
    private int turns;

    public void turn() {
        turns++;
    }

    /** Makes so many public calls, this one included. */
    public void spin(int calls) {
        for (int i = 1; i < calls; i++) {
            turn();
        }
    }

    /** The same, on another thread. */
    public void spinBeside(int calls) throws InterruptedException {
        Thread thread = new Thread(() -> spin(calls - 1));
        thread.start();
        thread.join();
    }
}
