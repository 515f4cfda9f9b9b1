package pairs;

import desk.Archive;
import io.cucumber.java.en.When;
import java.io.Serializable;
import org.springframework.util.ReflectionUtils;

/** Other code gets at the steps' private fields, by way of what a lambda or an inner class holds. */
public class Reflection {
    public static class Stored implements Serializable {
        class Note implements Serializable {}

        private String text;

        private void store(String value) throws Exception {
            text = value;
            Archive.store(new Note());
        }

        private void storeLambda(String value) throws Exception {
            text = value;
            Archive.store((Runnable & Serializable) () -> pass());
        }

        private void pass() {}

        @When("an inner object serialized A") public void storeA() throws Exception { store("a"); }
        @When("an inner object serialized B") public void storeB() throws Exception { store(null); }
        @When("a lambda serialized A") public void storeLambdaA() throws Exception { storeLambda("a"); }
        @When("a lambda serialized B") public void storeLambdaB() throws Exception { storeLambda(null); }
    }

    private String text;

    private void index(String value) throws Exception {
        text = value;
        Archive.index(new Object() { @Override public int hashCode() { return pass(); } }, 2);
    }

    private void indexLambda(String value) throws Exception {
        text = value;
        Archive.index((Runnable) () -> pass(), 2);
    }

    private void trace(String value) throws Exception {
        text = value;
        Archive.trace(new Object() { @Override public int hashCode() { return pass(); } });
    }

    private void copy(String value) {
        text = value;
        Runnable task = () -> pass();
        ReflectionUtils.shallowCopyFieldState(task, task);
    }

    private int pass() { return 0; }

    @When("an anonymous object opened A") public void indexA() throws Exception { index("a"); }
    @When("an anonymous object opened B") public void indexB() throws Exception { index(null); }
    @When("an object opened by a handle A") public void traceA() throws Exception { trace("a"); }
    @When("an object opened by a handle B") public void traceB() throws Exception { trace(null); }
    @When("a lambda opened by a library A") public void copyA() { copy("a"); }
    @When("a lambda opened by a library B") public void copyB() { copy(null); }
    @When("a lambda opened A") public void indexLambdaA() throws Exception { indexLambda("a"); }
    @When("a lambda opened B") public void indexLambdaB() throws Exception { indexLambda(null); }
}
