package bddup.agent;

import static bddup.agent.Tests.equal;

import java.util.stream.IntStream;
import shop.Shop;

public class FlowTest {
    static class Glue {
        int kept;

        void checks() { if (Shop.stock() != 1) { throw new AssertionError("it is " + Shop.stock()); } }
        void mayAssume() { if (Shop.stock() != 1) { Thread.yield(); throw new AssertionError(); } }
        void decides() { if (Shop.stock() != 1) { kept = 1; } }
        void decidesAlike() { if (Shop.stock() != 1) { kept = 1; } }
        void decidesOtherwise() { if (Shop.stock() != 1) { kept = 2; } }
        void looks() { if (Shop.stock() != 1) { kept = Shop.stock(); } }
        void swallows() { try { Shop.stock(); } catch (IllegalStateException e) { kept = 1; } }
        void wraps() { try { Shop.stock(); } catch (Exception e) { throw new AssertionError(e); } }
        void cleansUp() { try { Shop.stock(); } finally { Thread.yield(); } }
    }

    private static int branch(Code code) {
        return IntStream.range(0, code.instructions.length).filter(i -> code.successors[i].length == 2)
            .min().getAsInt();
    }

    private static Region decision(String method) {
        Code code = Tests.code(Glue.class, method);
        return new Region(code, branch(code), code.flow().join(branch(code)));
    }

    public void onlyASideThatSurelyThrowsFails() {
        for (String method : new String[] {"checks", "mayAssume", "decides"}) {
            Code code = Tests.code(Glue.class, method);
            equal(method.equals("checks"), code.flow().fails(branch(code) + 1), method);
        }
    }

    public void onlyAHandlerThatGoesOnSwallows() {
        for (String method : new String[] {"swallows", "wraps", "cleansUp"}) {
            Flow flow = Tests.code(Glue.class, method).flow();
            equal(method.equals("swallows"), flow.swallows(0), method);
            equal(method.equals("wraps"), flow.catchesSkips(0), method);
        }
    }

    public void aDecisionCountsByItsCodeAndNotByItsMethod() {
        equal(true, decision("decides").shape.equals(decision("decidesAlike").shape), "the same code");
        equal(false, decision("decides").shape.equals(decision("decidesOtherwise").shape), "another value");
    }

    public void aDecisionKnowsWhatItMayTouch() {
        equal(java.util.Set.of("kept"), decision("decides").writes, "the fields");
        equal(false, decision("decides").usesState, "a write to glue");
        equal(true, decision("looks").usesState, "a call");
    }
}
