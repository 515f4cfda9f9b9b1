package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import desk.Limits;
import io.cucumber.java.en.When;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

public class Values {
    private final World world;
    private final Desk desk;

    public Values(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @SuppressWarnings("unchecked") private static Consumer<Object> loosely(Consumer<?> any) {
        return (Consumer<Object>) any;
    }

    @When("two zeros A")
    public void twoZerosA() throws Exception {
        desk.take(0.0);
    }

    @When("two zeros B")
    public void twoZerosB() throws Exception {
        desk.take(-0.0);
    }

    @When("a scale A")
    public void aScaleA() throws Exception {
        desk.take(new BigDecimal("1.0"));
    }

    @When("a scale B")
    public void aScaleB() throws Exception {
        desk.take(new BigDecimal("1.00"));
    }

    @When("an int or a long A")
    public void anIntOrALongA() throws Exception {
        desk.take(1);
    }

    @When("an int or a long B")
    public void anIntOrALongB() throws Exception {
        desk.take(1L);
    }

    @When("a char or its code A")
    public void aCharOrItsCodeA() throws Exception {
        desk.take("" + (char) desk.one());
    }

    @When("a char or its code B")
    public void aCharOrItsCodeB() throws Exception {
        desk.take("" + desk.one());
    }

    @When("an overflow A")
    public void anOverflowA() throws Exception {
        desk.take((long) (desk.one() * 1000));
    }

    @When("an overflow B")
    public void anOverflowB() throws Exception {
        desk.take(desk.one() * 1000L);
    }

    @When("a narrowing A")
    public void aNarrowingA() throws Exception {
        assertEquals(1, (int) desk.big());
    }

    @When("a narrowing B")
    public void aNarrowingB() throws Exception {
        assertEquals(1, desk.big());
    }

    @When("not less or at least A")
    public void notLessOrAtLeastA() throws Exception {
        assertTrue(desk.half() >= 0);
    }

    @When("not less or at least B")
    public void notLessOrAtLeastB() throws Exception {
        assertFalse(desk.half() < 0);
    }

    @When("a division dropped A")
    public void aDivisionDroppedA() throws Exception {
        int one = desk.one();
    }

    @When("a division dropped B")
    public void aDivisionDroppedB() throws Exception {
        int one = 1 / desk.one();
    }

    @When("an element dropped A")
    public void anElementDroppedA() throws Exception {
        int[] numbers = desk.numbers();
    }

    @When("an element dropped B")
    public void anElementDroppedB() throws Exception {
        int second = desk.numbers()[1];
    }

    @When("an unboxing dropped A")
    public void anUnboxingDroppedA() throws Exception {
        Integer one = desk.boxed();
    }

    @When("an unboxing dropped B")
    public void anUnboxingDroppedB() throws Exception {
        int one = desk.boxed();
    }

    @When("a field read early A")
    public void aFieldReadEarlyA() throws Exception {
        int before = desk.counter;
        desk.one();
        assertEquals(0, before);
    }

    @When("a field read early B")
    public void aFieldReadEarlyB() throws Exception {
        desk.one();
        assertEquals(0, desk.counter);
    }

    @When("a constant of production A")
    public void aConstantOfProductionA() throws Exception {
        desk.take(Limits.MOST + 1);
    }

    @When("a constant of production B")
    public void aConstantOfProductionB() throws Exception {
        desk.take(11);
    }

    @When("a null or its name A")
    public void aNullOrItsNameA() throws Exception {
        desk.take(null);
    }

    @When("a null or its name B")
    public void aNullOrItsNameB() throws Exception {
        desk.take("null");
    }

    @When("a small box in a list A")
    public void aSmallBoxInAListA() throws Exception {
        List<Integer> all = new ArrayList<>();
        all.add(1);
        all.add(desk.boxed());
        desk.take(all.get(0));
    }

    @When("a small box in a list B")
    public void aSmallBoxInAListB() throws Exception {
        List<Integer> all = new ArrayList<>();
        all.add(1);
        all.add(desk.boxed());
        desk.take(all.get(1));
    }

    @When("the order of a map A")
    public void theOrderOfAMapA() throws Exception {
        Map<String, Integer> map = new LinkedHashMap<>();
        map.put("a", 1);
        map.put("b", 2);
        desk.take(map);
    }

    @When("the order of a map B")
    public void theOrderOfAMapB() throws Exception {
        Map<String, Integer> map = new LinkedHashMap<>();
        map.put("b", 2);
        map.put("a", 1);
        desk.take(map);
    }

    @When("a null refused by a list A")
    public void aNullRefusedByAListA() throws Exception {
        List.of(desk.text());
    }

    @When("a null refused by a list B")
    public void aNullRefusedByAListB() throws Exception {
        Arrays.asList(desk.text());
    }

    @When("a key from production A")
    public void aKeyFromProductionA() throws Exception {
        Map.of("a", 1).get(desk.text());
    }

    @When("a key from production B")
    public void aKeyFromProductionB() throws Exception {
        Map.of("a", 2).get(desk.text());
    }

    @When("a shift A")
    public void aShiftA() throws Exception {
        desk.take(desk.one() >> 1);
    }

    @When("a shift B")
    public void aShiftB() throws Exception {
        desk.take(desk.one() >>> 1);
    }

    @When("a cast or a test A")
    public void aCastOrATestA() throws Exception {
        boolean is = desk.any() instanceof String;
    }

    @When("a cast or a test B")
    public void aCastOrATestB() throws Exception {
        String text = (String) desk.any();
    }

    @When("a cast in a lambda A")
    public void aCastInALambdaA() throws Exception {
        Consumer<Object> any = it -> {};
        any.accept(desk.any());
    }

    @When("a cast in a lambda B")
    public void aCastInALambdaB() throws Exception {
        Consumer<String> text = it -> {};
        loosely(text).accept(desk.any());
    }

    @When("a size from production A")
    public void aSizeFromProductionA() throws Exception {
        int[] all = new int[desk.one()];
    }

    @When("a size from production B")
    public void aSizeFromProductionB() throws Exception {
        int size = desk.one();
    }

    @When("a static field of production A")
    public void aStaticFieldOfProductionA() throws Exception {
        assertEquals(1, Limits.current);
    }

    @When("a static field of production B")
    public void aStaticFieldOfProductionB() throws Exception {
        assertEquals(1, 1);
    }

    @When("a constant in a text A")
    public void aConstantInATextA() throws Exception {
        desk.take(Limits.PREFIX + desk.one());
    }

    @When("a constant in a text B")
    public void aConstantInATextB() throws Exception {
        desk.take("p" + desk.one());
    }

    @When("an ordinal A")
    public void anOrdinalA() throws Exception {
        desk.take(Desk.State.OPEN.ordinal());
    }

    @When("an ordinal B")
    public void anOrdinalB() throws Exception {
        desk.take(0);
    }

    @When("the default locale A")
    public void theDefaultLocaleA() throws Exception {
        desk.take("i".toUpperCase());
    }

    @When("the default locale B")
    public void theDefaultLocaleB() throws Exception {
        desk.take("i".toUpperCase(Locale.ROOT));
    }

    @When("a text that may be null A")
    public void aTextThatMayBeNullA() throws Exception {
        desk.text().equals("a");
    }

    @When("a text that may be null B")
    public void aTextThatMayBeNullB() throws Exception {
        "a".equals(desk.text());
    }
}
