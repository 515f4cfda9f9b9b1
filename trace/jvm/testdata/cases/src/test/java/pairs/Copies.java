package pairs;

import desk.Desk;
import io.cucumber.java.en.When;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Equal values in one object or in two. Production that compares with == passes only for one. */
public class Copies {
    private final World world;
    private final Desk desk;

    public Copies(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("a box twice in a list A") public void aBoxTwiceInAListA() { Long id = 1000L; desk.take(List.of(id, id)); }
    @When("a box twice in a list B") public void aBoxTwiceInAListB() { desk.take(List.of(1000L, 1000L)); }

    @When("a key built once or twice A")
    public void aKeyBuiltOnceOrTwiceA() { String key = "k" + desk.one(); desk.take(key); desk.take(key); }
    @When("a key built once or twice B")
    public void aKeyBuiltOnceOrTwiceB() { int n = desk.one(); desk.take("k" + n); desk.take("k" + n); }

    @When("an answer boxed once or twice A")
    public void anAnswerBoxedOnceOrTwiceA() { Long id = desk.big(); desk.take(id); desk.take(id); }
    @When("an answer boxed once or twice B")
    public void anAnswerBoxedOnceOrTwiceB() { long id = desk.big(); desk.take(id); desk.take(id); }

    @When("an answer or its copy A") public void anAnswerOrItsCopyA() { desk.take(String.valueOf(desk.text())); }
    @When("an answer or its copy B") public void anAnswerOrItsCopyB() { desk.take("" + desk.text()); }

    @When("a literal in a map A") public void aLiteralInAMapA() { desk.take(Map.of("k", "a")); }
    @When("a literal in a map B") public void aLiteralInAMapB() { desk.take(Map.of("k", "a,b".split(",")[0])); }

    @When("the zero of a library A") public void theZeroOfALibraryA() { desk.take(BigDecimal.ZERO); }
    @When("the zero of a library B") public void theZeroOfALibraryB() { desk.take(new BigDecimal(0)); }
}
