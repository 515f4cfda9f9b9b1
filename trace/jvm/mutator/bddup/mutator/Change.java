package bddup.mutator;

import java.util.Locale;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** What a mutant changes, spelt as source code. */
final class Change implements Opcodes {
    enum Kind {
        CONDITION, BOUNDARY, RESULT, ARITHMETIC, STATEMENT;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int LONGEST = 120;

    final Kind kind;
    final String before;
    /** Empty for a dropped call or assignment. */
    final String after;

    /** Takes an instruction, its replacement, and the source line that it was compiled from. */
    Change(AbstractInsnNode original, InsnList replacement, Decompiler code, String line) {
        int opcode = original.getOpcode();
        String from;
        String to;
        if (original instanceof JumpInsnNode) {
            int mutated = replacement.getLast().getOpcode();
            kind = mutated == negation(opcode) ? Kind.CONDITION : Kind.BOUNDARY;
            // A compiler mostly jumps if the source's condition is false, but not in "a || b".
            String ifTrue = code.condition(original, opcode);
            String ifFalse = code.condition(original, negation(opcode));
            boolean jumpsIfTrue = has(line, ifTrue) && (!has(line, ifFalse) || ifTrue.equals("!" + ifFalse));
            from = jumpsIfTrue ? ifTrue : ifFalse;
            to = code.condition(original, jumpsIfTrue ? mutated : negation(mutated));
        } else if (opcode >= IRETURN && opcode <= ARETURN) {
            kind = Kind.RESULT;
            from = statement(line, "return ", "return " + code.result(original));
            to = "return " + code.constantResult(replacement.get(1));
        } else if (original instanceof MethodInsnNode) {
            kind = Kind.STATEMENT;
            from = statement(line, ((MethodInsnNode) original).name + "(", code.expression(original));
            to = "";
        } else if (original instanceof FieldInsnNode) {
            String field = ((FieldInsnNode) original).name;
            kind = Kind.STATEMENT;
            from = statement(line, field, field + " = …");
            to = "";
        } else {
            kind = Kind.ARITHMETIC;
            from = code.arithmetic(original, original);
            to = code.arithmetic(original, replacement.getLast());
        }
        before = brief(from);
        after = brief(to);
    }

    /** The source's own words, if the line is one plain statement with the given part, and otherwise the guess. */
    private static String statement(String line, String part, String guess) {
        boolean isPlain = line.strip().matches("\\w[^;{}]*;") && !line.matches(".*(->|\\b(if|else|case|default)\\b).*");
        return isPlain && line.contains(part) ? line.strip().replaceFirst(";$", "") : guess;
    }

    private static boolean has(String line, String code) {
        return line.replace(" ", "").contains(code.replace(" ", ""));
    }

    /** Opposite jumps are neighbours among the opcodes. */
    private static int negation(int jump) {
        return jump >= IFNULL ? jump ^ 1 : ((jump - IFEQ) ^ 1) + IFEQ;
    }

    private static String brief(String code) {
        int[] letters = code.codePoints().toArray();
        int half = LONGEST / 2;
        return letters.length <= LONGEST + 3 ? code
            : new String(letters, 0, half) + " … " + new String(letters, letters.length - half, half);
    }
}
