package bddup.agent;

import bddup.agent.Term.Op;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.LocalVariableNode;

/** Gives terms to the parameters of glue that Cucumber calls: steps, hooks, transformers and constructors. */
final class Entries {
    private static final String TRANSFORMER = ".*(Type|Transformer)";

    /** Set once the code of a step or a hook has run as glue. */
    boolean ranDefinition;

    private final Heap heap;
    private final Path path;
    /** The latest lambda of each body. */
    private final Map<Code, Lambda> lambdas = new HashMap<>();
    /** The methods that the lambda style has given to Cucumber, each with whether it is a transformer. */
    private final Map<Code, Boolean> registered = new HashMap<>();
    /** Set if Cucumber has got a symbolic value from glue that cannot be known again. */
    private boolean lostTerm;

    Entries(Heap heap, Path path) {
        this.heap = heap;
        this.path = path;
    }

    void reset() {
        ranDefinition = false;
        lostTerm = false;
    }

    void made(Lambda lambda) {
        lambdas.put(lambda.body, lambda);
    }

    /** Notes the code with which a call such as Given or ParameterType defines something. */
    void register(String keyword, Term body) {
        Lambda lambda = body.is(Op.OWN) ? heap.shadow(body.value).lambda : null;
        Collection<Code> methods = lambda != null ? Collections.singleton(lambda.target())
            : Code.declaredBy(body.value.getClass()).values();
        methods.forEach(code -> registered.put(code, keyword.matches(TRANSFORMER)));
    }

    /** Whether a lambda that was given to Cucumber holds an object. */
    boolean isRegistered(Code code, Object held) {
        return registered.containsKey(code) && lambdas.get(code).captured.stream().anyMatch(t -> t.value == held);
    }

    /** Whether a method listens to Cucumber's events, as a plugin's does. */
    static boolean isPlugin(Code code) {
        return code.method.desc.matches(".*L(io/cucumber/(plugin|messages)|gherkin/formatter)/.*");
    }

    List<Term> parameters(Code code, Object[] values) {
        Boolean transforms = transforms(code);
        if (lostTerm && transforms != null) {
            throw new Gap.Unfollowed("a step's argument comes from production, by way of a transformer");
        }
        if (transforms != null && Cucumber.callers().stream().anyMatch(Entries::isProxy)) {
            throw new Gap.Unfollowed("a proxy runs other code around the glue");
        }
        ranDefinition |= Boolean.FALSE.equals(transforms);
        List<Term> terms = captured(code, values);
        for (int i = terms.size(); i < values.length; i++) {
            if (i == 0 && (code.method.access & Opcodes.ACC_STATIC) == 0) {
                boolean constructs = code.method.name.equals("<init>");
                terms.add(constructs ? Term.of(Op.BLANK, code.owner) : heap.injected("", values[i]).notNull());
            } else {
                terms.add(transforms == null ? heap.injected(place(code, i), values[i]) : heap.termOf(values[i]));
                noteMade(values[i], transforms == null);
            }
        }
        return terms;
    }

    private static boolean isProxy(String className) {
        return Roles.isGenerated(className) && !className.contains("$$Lambda");
    }

    /** Making an argument can fail, whether glue uses it or not. Glue's own constructors are followed. */
    private void noteMade(Object value, boolean byContainer) {
        Roles.Role role = value == null ? Roles.Role.GLUE : Roles.of(value.getClass());
        if (value instanceof Enum || role == Roles.Role.PRODUCTION || byContainer && role == Roles.Role.LIBRARY) {
            path.extra(Term.apply("gets a " + Roles.plainName(value.getClass())));
        }
    }

    /** True for a transformer, false for a step or a hook, and null for what a container calls. */
    private Boolean transforms(Code code) {
        List<AnnotationNode> annotations = code.method.visibleAnnotations;
        for (int i = 0; annotations != null && i < annotations.size(); i++) {
            if (annotations.get(i).desc.matches("L(io/cucumber|cucumber/api)/java/.*")) {
                return annotations.get(i).desc.matches(TRANSFORMER + ";");
            }
        }
        return registered.get(code);
    }

    private List<Term> captured(Code code, Object[] values) {
        Lambda lambda = lambdas.get(code);
        List<Term> terms = new ArrayList<>(lambda == null ? Collections.emptyList() : lambda.captured);
        for (int i = 0; i < terms.size(); i++) {
            if (!Values.isSame(terms.get(i).value, values[i])) {
                throw new Gap.Unfollowed("glue defines several steps with one lambda");
            }
        }
        return terms;
    }

    /** What a container goes by when it chooses a constructor's argument. */
    private static String place(Code code, int parameter) {
        int slot = Bytecode.parameters(code.method).subList(0, parameter).stream().mapToInt(Type::getSize).sum();
        boolean qualified = code.method.visibleParameterAnnotations != null || !code.method.name.equals("<init>");
        for (LocalVariableNode variable : Bytecode.variables(code.method)) {
            if (variable.index == slot && !qualified) {
                return variable.signature + " " + variable.name;
            }
        }
        return code.name() + parameter;
    }

    /** Takes note of what glue gives back to Cucumber, which may hand it to a step or to production. */
    void left(Frame frame, Term result) {
        Term made = frame.code.method.name.equals("<init>") ? frame.locals[0] : Term.NULL;
        for (Field field : Values.fields(made.is(Op.OWN) ? made.value.getClass() : null)) {
            if (field.getAnnotations().length > 0 && !Classes.isGlue(field.getType())) {
                path.extra(Term.apply("gets a " + field.getGenericType() + Arrays.toString(field.getAnnotations())));
            }
        }
        if (made.is(Op.OWN) && Classes.isTestDouble(made.value.getClass())) {
            heap.set("test double", Collections.singletonList(made));
        } else if (result != null && result.symbolic) {
            boolean isObject = result.value != null && Values.text(result.value) == null;
            Term known = isObject ? heap.shadow(result.value).term : null;
            lostTerm |= !isObject || known != null && !known.identity().equals(result.identity());
            if (isObject && known == null) {
                heap.shadow(result.value).term = result;
            }
        }
    }
}
