package bddup.agent;

import bddup.agent.Identity.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * A static initialiser runs only in the first scenario that uses its class, so its events cannot be compared.
 * Instead each scenario that uses the class checks that it initialises, unless that can neither fail nor act.
 */
final class Initialisers implements Opcodes {
    private static final List<String> COMPILER_CALLS = Arrays.asList(
        "java/lang/Enum.<init>", "java/lang/Class.desiredAssertionStatus", "kotlin/enums/EnumEntriesKt.enumEntries");
    private static final ClassValue<List<Term>> FACTS = new ClassValue<List<Term>>() {
        @Override
        protected List<Term> computeValue(Class<?> type) {
            List<Term> facts = new ArrayList<>();
            for (Class<?> above : Classes.lineage(type)) {
                if (!Classes.isJdk(above) && !above.isSynthetic() && !new Initialisers(above).isHarmless()) {
                    facts.add(0, Term.apply(above.getName() + " initialises"));
                }
            }
            return facts;
        }
    };

    private final ClassNode type;
    private final boolean production;
    private final Set<MethodNode> visited = new HashSet<>();

    private Initialisers(Class<?> type) {
        this.type = Classes.node(Classes.name(type), type.getClassLoader());
        this.production = Roles.of(type) == Roles.Role.PRODUCTION;
    }

    /** The conditions without which the first use of a class throws. */
    static List<Term> facts(Class<?> type) {
        return FACTS.get(type);
    }

    private boolean isHarmless() {
        return type.name != null && isHarmless("<clinit>", "()V");
    }

    private boolean isHarmless(String name, String descriptor) {
        MethodNode method = Classes.method(type, name, descriptor);
        if (method == null) {
            return name.equals("<clinit>");
        }
        return !visited.add(method) || Arrays.stream(method.instructions.toArray()).allMatch(this::isHarmless);
    }

    /** A bug could be in any of production's instructions, except those that list an enum's constants. */
    private boolean isHarmless(AbstractInsnNode node) {
        if (production && (type.access & ACC_ENUM) == 0) {
            return false;
        } else if (node instanceof FieldInsnNode) {
            String owner = ((FieldInsnNode) node).owner;
            return owner.equals(type.name) || node.getOpcode() == GETSTATIC && owner.startsWith("java/");
        } else if (!(node instanceof MethodInsnNode)) {
            return node.getOpcode() != ATHROW && node.getOpcode() != IDIV && node.getOpcode() != LDIV;
        }
        MethodInsnNode call = (MethodInsnNode) node;
        if (call.owner.equals(type.name)) {
            return isHarmless(call.name, call.desc);
        }
        // Other rows can throw for some arguments, which may be copies of production's constants.
        boolean cannotFail = Identity.is(call, Rule.NOTHING, Rule.LOG, Rule.TERM, Rule.BOX)
            || Identity.is(call, Rule.MAKE) && call.desc.startsWith("()");
        return COMPILER_CALLS.contains(call.owner + "." + call.name) || !production && cannotFail;
    }
}
