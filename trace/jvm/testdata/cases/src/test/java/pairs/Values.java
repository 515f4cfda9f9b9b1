package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import desk.Limits;
import io.cucumber.java.en.When;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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

    @When("a boolean as text A")
    public void aBooleanAsTextA() throws Exception {
        desk.take("" + desk.yes());
    }

    @When("a boolean as text B")
    public void aBooleanAsTextB() throws Exception {
        desk.take("" + (desk.yes() ? 1 : 0));
    }

    @When("two texts or one A")
    public void twoTextsOrOneA() throws Exception {
        desk.take(desk.text() + "1" + "");
    }

    @When("two texts or one B")
    public void twoTextsOrOneB() throws Exception {
        desk.take("1" + desk.text());
    }

    @When("an overload A")
    public void anOverloadA() throws Exception {
        desk.take(String.valueOf(new char[] {97}));
    }

    @When("an overload B")
    public void anOverloadB() throws Exception {
        desk.take(String.valueOf((Object) "[a]"));
    }

    @When("an array of another type A")
    public void anArrayOfAnotherTypeA() throws Exception {
        desk.take(new String[] {"a"});
    }

    @When("an array of another type B")
    public void anArrayOfAnotherTypeB() throws Exception {
        desk.take(new Object[] {"a"});
    }

    @When("a number stored in an array A")
    public void aNumberStoredInAnArrayA() throws Exception {
        int[] all = {0, desk.one()};
        desk.take(all[0]);
    }

    @When("a number stored in an array B")
    public void aNumberStoredInAnArrayB() throws Exception {
        int[] all = {0, desk.one()};
        desk.take(all[1]);
    }

    @When("a default that is a member A")
    public void aDefaultThatIsAMemberA() throws Exception {
        Map<String, String> map = new HashMap<>();
        map.put("k", desk.text());
        desk.take(map.getOrDefault("k", "a"));
    }

    @When("a default that is a member B")
    public void aDefaultThatIsAMemberB() throws Exception {
        Map<String, String> map = new HashMap<>();
        map.put("k", desk.text());
        desk.take(map.getOrDefault("x", "a"));
    }

    @When("a set of what production gave A")
    public void aSetOfWhatProductionGaveA() throws Exception {
        Set<String> all = new HashSet<>();
        all.add(desk.text());
        all.add("b");
        assertEquals(2, all.size());
    }

    @When("a set of what production gave B")
    public void aSetOfWhatProductionGaveB() throws Exception {
        Set<String> all = new HashSet<>();
        all.add(desk.text());
        all.add("c");
        assertEquals(2, all.size());
    }

    @When("boxes of two widths A")
    public void boxesOfTwoWidthsA() throws Exception {
        assertNotEquals((Object) 2L, desk.anyNumber());
    }

    @When("boxes of two widths B")
    public void boxesOfTwoWidthsB() throws Exception {
        assertNotEquals((Object) 2, desk.anyNumber());
    }

    @When("more or at least A")
    public void moreOrAtLeastA() throws Exception {
        assertTrue(desk.one() > 0);
    }

    @When("more or at least B")
    public void moreOrAtLeastB() throws Exception {
        assertTrue(desk.one() >= 0);
    }

    @When("an increment A")
    public void anIncrementA() throws Exception {
        int n = desk.one();
        n++;
        desk.take(n);
    }

    @When("an increment B")
    public void anIncrementB() throws Exception {
        int n = desk.one();
        n += 2;
        desk.take(n);
    }

    @When("a key that is a value A")
    public void aKeyThatIsAValueA() throws Exception {
        Map<String, String> map = new HashMap<>();
        map.put("a", desk.text());
        map.forEach((key, value) -> desk.take(key));
    }

    @When("a key that is a value B")
    public void aKeyThatIsAValueB() throws Exception {
        Map<String, String> map = new HashMap<>();
        map.put("a", desk.text());
        map.forEach((key, value) -> desk.take(value));
    }

    @When("a literal beside an answer A")
    public void aLiteralBesideAnAnswerA() throws Exception {
        List<String> all = List.of("a", desk.text());
        desk.take(all.get(0));
    }

    @When("a literal beside an answer B")
    public void aLiteralBesideAnAnswerB() throws Exception {
        List<String> all = List.of("a", desk.text());
        desk.take(all.get(1));
    }

    @When("two equal answers A")
    public void twoEqualAnswersA() throws Exception {
        Object[] all = {desk.text(), desk.text()};
        desk.take(all[0]);
    }

    @When("two equal answers B")
    public void twoEqualAnswersB() throws Exception {
        Object[] all = {desk.text(), desk.text()};
        desk.take(all[1]);
    }

    @When("an enum beside an answer A")
    public void anEnumBesideAnAnswerA() throws Exception {
        world.list.add(desk.state());
        world.list.add(Desk.State.OPEN);
        desk.take(world.list.get(0));
    }

    @When("an enum beside an answer B")
    public void anEnumBesideAnAnswerB() throws Exception {
        world.list.add(desk.state());
        world.list.add(Desk.State.OPEN);
        desk.take(world.list.get(1));
    }

    @When("an answer replaced A")
    public void anAnswerReplacedA() throws Exception {
        world.list.add(desk.text());
        desk.take(world.list.get(0));
    }

    @When("an answer replaced B")
    public void anAnswerReplacedB() throws Exception {
        world.list.add(desk.text());
        world.list.set(0, "a");
        desk.take(world.list.get(0));
    }

    @When("a part of a split text A")
    public void aPartOfASplitTextA() throws Exception {
        String[] all = "a".split(",");
        Object[] more = {desk.text()};
        desk.take(all[0]);
    }

    @When("a part of a split text B")
    public void aPartOfASplitTextB() throws Exception {
        Object[] more = {desk.text()};
        desk.take(more[0]);
    }

    @When("a number in local digits A")
    public void aNumberInLocalDigitsA() throws Exception {
        desk.take(String.format("%d", desk.one()));
    }

    @When("a number in local digits B")
    public void aNumberInLocalDigitsB() throws Exception {
        desk.take(String.format("%s", desk.one()));
    }

    @When("an escaped percent sign A")
    public void anEscapedPercentSignA() throws Exception {
        desk.take(String.format("%%s", desk.one()));
    }

    @When("an escaped percent sign B")
    public void anEscapedPercentSignB() throws Exception {
        desk.take("%" + desk.one());
    }

    @When("a float or a double A")
    public void aFloatOrADoubleA() throws Exception {
        desk.take((double) (float) desk.half());
    }

    @When("a float or a double B")
    public void aFloatOrADoubleB() throws Exception {
        desk.take(desk.half());
    }

    @When("a remainder A")
    public void aRemainderA() throws Exception {
        desk.take(desk.one() % 2);
    }

    @When("a remainder B")
    public void aRemainderB() throws Exception {
        desk.take(desk.one() & 1);
    }

    @When("the sides of a difference A")
    public void theSidesOfADifferenceA() throws Exception {
        desk.take(desk.one() - 2);
    }

    @When("the sides of a difference B")
    public void theSidesOfADifferenceB() throws Exception {
        desk.take(2 - desk.one());
    }

    @When("which is less A")
    public void whichIsLessA() throws Exception {
        assertTrue(desk.one() <= desk.big());
    }

    @When("which is less B")
    public void whichIsLessB() throws Exception {
        assertTrue(desk.one() >= desk.big());
    }

    @When("an enum as text A")
    public void anEnumAsTextA() throws Exception {
        desk.take("" + Desk.State.OPEN);
    }

    @When("an enum as text B")
    public void anEnumAsTextB() throws Exception {
        desk.take("OPEN");
    }

    @When("a length read A")
    public void aLengthReadA() throws Exception {
        int[] all = desk.numbers();
        int size = all.length;
    }

    @When("a length read B")
    public void aLengthReadB() throws Exception {
        int[] all = desk.numbers();
    }

    @When("a switch on an answer A")
    public void aSwitchOnAnAnswerA() throws Exception {
        switch (desk.state()) {
            case SHUT -> desk.take(1);
            default -> desk.one();
        }
    }

    @When("a switch on an answer B")
    public void aSwitchOnAnAnswerB() throws Exception {
        switch (desk.state()) {
            case SHUT -> desk.take(2);
            default -> desk.one();
        }
    }

    @When("a byte or an int A")
    public void aByteOrAnIntA() throws Exception {
        desk.take((byte) 1);
    }

    @When("a byte or an int B")
    public void aByteOrAnIntB() throws Exception {
        desk.take((short) 1);
    }

    @When("a true or a one A")
    public void aTrueOrAOneA() throws Exception {
        desk.take(List.of(true));
    }

    @When("a true or a one B")
    public void aTrueOrAOneB() throws Exception {
        desk.take(List.of(1));
    }

    @When("half of a surrogate pair A")
    public void halfOfASurrogatePairA() throws Exception {
        desk.take("\ud800");
    }

    @When("half of a surrogate pair B")
    public void halfOfASurrogatePairB() throws Exception {
        desk.take("\ud801");
    }

    @When("an empty list or none A")
    public void anEmptyListOrNoneA() throws Exception {
        desk.take(List.of(List.of()));
    }

    @When("an empty list or none B")
    public void anEmptyListOrNoneB() throws Exception {
        desk.take(List.of());
    }

    @When("a list that can change or not A")
    public void aListThatCanChangeOrNotA() throws Exception {
        desk.take(new ArrayList<>(List.of(1)));
    }

    @When("a list that can change or not B")
    public void aListThatCanChangeOrNotB() throws Exception {
        desk.take(Arrays.asList(1));
    }

    @When("a box compared by reference A")
    public void aBoxComparedByReferenceA() throws Exception {
        assertTrue(desk.boxed() == desk.boxed());
    }

    @When("a box compared by reference B")
    public void aBoxComparedByReferenceB() throws Exception {
        assertTrue(desk.boxed().equals(desk.boxed()));
    }

    @When("a start that may be null A")
    public void aStartThatMayBeNullA() throws Exception {
        "a".startsWith(desk.text());
    }

    @When("a start that may be null B")
    public void aStartThatMayBeNullB() throws Exception {
        "a".equalsIgnoreCase(desk.text());
    }

    @When("an absolute value A")
    public void anAbsoluteValueA() throws Exception {
        assertEquals(1, Math.abs(desk.one()));
    }

    @When("an absolute value B")
    public void anAbsoluteValueB() throws Exception {
        assertEquals(1, desk.one());
    }

    @When("a trimmed text A")
    public void aTrimmedTextA() throws Exception {
        assertEquals("a", desk.text().trim());
    }

    @When("a trimmed text B")
    public void aTrimmedTextB() throws Exception {
        assertEquals("a", desk.text());
    }

    @When("a number as text A")
    public void aNumberAsTextA() throws Exception {
        assertEquals("1", "" + desk.anyNumber());
    }

    @When("a number as text B")
    public void aNumberAsTextB() throws Exception {
        assertEquals("1", "" + desk.boxed());
    }

    @When("a character appended A")
    public void aCharacterAppendedA() throws Exception {
        desk.take(new StringBuilder().append((char) desk.one()).toString());
    }

    @When("a character appended B")
    public void aCharacterAppendedB() throws Exception {
        desk.take(new StringBuilder().append((short) desk.one()).toString());
    }

    @When("a builder that starts with a text A")
    public void aBuilderThatStartsWithATextA() throws Exception {
        desk.take(new StringBuilder("1").append(desk.one()).toString());
    }

    @When("a builder that starts with a text B")
    public void aBuilderThatStartsWithATextB() throws Exception {
        desk.take(new StringBuilder("2").append(desk.one()).toString());
    }

    @When("a member removed A")
    public void aMemberRemovedA() throws Exception {
        world.list.add("x");
        world.list.add(desk.text());
        world.list.remove(0);
        desk.take(world.list);
    }

    @When("a member removed B")
    public void aMemberRemovedB() throws Exception {
        world.list.add("x");
        world.list.add(desk.text());
        world.list.remove(1);
        desk.take(world.list);
    }

    @When("a date A")
    public void aDateA() throws Exception {
        desk.take(java.time.LocalDate.of(2020, 1, 1).plusDays(1));
    }

    @When("a date B")
    public void aDateB() throws Exception {
        desk.take(java.time.LocalDate.of(2020, 1, 1).plusDays(2));
    }

    @When("a moment from now A")
    public void aMomentFromNowA() throws Exception {
        desk.take(java.time.Instant.now().plusSeconds(1));
    }

    @When("a moment from now B")
    public void aMomentFromNowB() throws Exception {
        desk.take(java.time.Instant.now().plusSeconds(2));
    }

    @When("a character set A")
    public void aCharacterSetA() throws Exception {
        desk.take("a".getBytes(java.nio.charset.StandardCharsets.UTF_8));
    }

    @When("a character set B")
    public void aCharacterSetB() throws Exception {
        desk.take("a".getBytes(java.nio.charset.StandardCharsets.UTF_16));
    }

    @When("a class A")
    public void aClassA() throws Exception {
        desk.take(int.class);
    }

    @When("a class B")
    public void aClassB() throws Exception {
        desk.take(Integer.class);
    }

    @When("an enum with a body A")
    public void anEnumWithABodyA() throws Exception {
        desk.take(java.util.concurrent.TimeUnit.DAYS);
    }

    @When("an enum with a body B")
    public void anEnumWithABodyB() throws Exception {
        desk.take(java.util.concurrent.TimeUnit.HOURS);
    }
}
