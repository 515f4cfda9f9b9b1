package bddup.agent;

import static bddup.agent.Tests.equal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import shop.Shop;

/** What leaves no instruction where it is used: constants, and static initialisers. */
public class CopiedCodeTest {
    static class Glue {
        int literal() { return 11; }

        int sum() { return Shop.MOST + 1; }

        int flag() {
            if (Shop.STRICT) {
                Shop.stock();
            }
            return 1;
        }
    }

    static class Labels {
        int literal(int n) { switch (n) { case 10: return 1; default: return 0; } }

        int named(int n) { switch (n) { case Shop.MOST: return 1; default: return 0; } }

        int ofEnum(Shop.Plain plain) { switch (plain) { case OPEN: return 1; default: return 0; } }
    }

    static class Logs {
        static final Logger LOG = Logger.getLogger("glue");
        static final List<String> SEEN = new ArrayList<>();

        void asserts() { assert SEEN.isEmpty(); }
    }

    static class Calls { static int stock = Shop.stock(); }

    static class Heir extends Calls {}

    static class Writes { static { Shop.Filled.usual = 2; } }

    public void constantsAreFoundByTheirNames() {
        Map.of("literal", "[]", "sum", "[VALUES]", "flag", "[CODE]").forEach((method, want) ->
            equal(want, Constants.in(Tests.code(Glue.class, method)).toString(), method));
        Map.of("literal", "[]", "named", "[VALUES]", "ofEnum", "[]").forEach((method, want) ->
            equal(want, Constants.in(Tests.code(Labels.class, method)).toString(), method));
    }

    public void anInitialiserIsACheckIfItCanFailOrAct() {
        Map.of(Glue.class, 0, Logs.class, 0, Calls.class, 1, Heir.class, 1, Writes.class, 1, Thread.class, 0,
            Shop.class, 0, Shop.Plain.class, 0, Shop.Parsed.class, 1, Shop.Filled.class, 1).forEach((type, checks) -> {
                Roles.of(Classes.name(type), type.getClassLoader());
                equal(checks, Initialisers.facts(type).size(), type);
            });
    }
}
