package bddup.agent;

import static bddup.agent.Tests.equal;

import bddup.agent.Term.Op;
import bddup.agent.asm.Type;
import java.util.List;

public class FactsTest {
    private final Term number = Term.of(Op.OLDER, "number").with(null, "I");
    private final Term text = Term.of(Op.OLDER, "text").with(null, Facts.STRING);
    private final Term object = Term.of(Op.OLDER, "object").with(null, Bytecode.OBJECT);
    private final Term one = Term.concrete(1);

    private static void same(boolean want, Term a, Term b) {
        equal(want, a.identity().equals(b.identity()), new Wording(List.of(), true).of(List.of(a, b)));
    }

    public void equalityHasNeitherSidesNorWidth() {
        same(true, Facts.equalNumbers(number, one), Facts.equalNumbers(Term.concrete(1L), number));
        same(false, Facts.equalNumbers(number, one), Facts.equalNumbers(number, Term.concrete(1L + (1L << 32))));
    }

    public void lessHasSides() {
        same(false, Facts.less(number, one), Facts.less(one, number));
        same(false, Facts.less(number, one), Facts.not(Facts.less(one, number)));
    }

    public void boxesOfOneTypeCompareAsNumbers() {
        Term box = Facts.box(number, Type.INT_TYPE);
        same(true, Facts.equalObjects(box, one), Facts.equalNumbers(number, one));
        same(false, Facts.equalObjects(box, Term.concrete(1L)), Facts.equalNumbers(number, one));
    }

    public void theEqualsOfProductionIsNoFact() {
        equal(null, Facts.equalObjects(object, text), "an object's equals");
        same(false, Facts.equalObjects(text, object), Facts.same(text, object));
    }

    public void textsJoinHoweverTheyAreCut() {
        Term inner = Facts.text(List.of(Term.concrete("b"), text));
        same(true, Facts.text(List.of(Term.concrete("a"), inner)), Facts.text(List.of(Term.concrete("ab"), text)));
        same(false, inner, Facts.text(List.of(text, Term.concrete("b"))));
    }

    public void aCastIsACheckUnlessTheCompilerVouchesForIt() {
        equal(false, Facts.castable(text, Type.getType(String.class)).symbolic, "a text");
        equal(true, Facts.castable(object, Type.getType(String.class)).symbolic, "an object");
    }

    public void nearEqualConstantsDiffer() {
        List<Object> values = List.of(0, 0L, 0.0, -0.0, 0f, '0', "0", false, new java.math.BigDecimal("0.0"),
            java.math.BigDecimal.ZERO, "\ud800", "\ud801");
        values.forEach(a -> values.forEach(b -> same(a == b, Term.concrete(a), Term.concrete(b))));
    }
}
