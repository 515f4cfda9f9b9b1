package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Gives one term to the common ways of doing one thing: building text, comparing, sending a request. */
final class Idioms {
    private static final String REQUEST = "request";

    private Idioms() {}

    /** Whether a value is Cucumber's account of the running scenario, which must not be read as data. */
    static boolean isCucumbers(Term term) {
        return term.value != null && term.value.getClass().getName().matches("(io\\.)?cucumber\\..*Scenario(Impl)?");
    }

    /** Keeps the agent out of a program that glue starts, where the JVM would announce it on standard error. */
    static void hideAgent(ProcessBuilder builder) {
        String own = Stream.setting("BDDUP_JAVA_OPTIONS");
        String options = builder.environment().get("JAVA_TOOL_OPTIONS");
        if (own != null && options != null) {
            String rest = options.replace(own, "").trim();
            if (rest.isEmpty()) {
                builder.environment().remove("JAVA_TOOL_OPTIONS");
            } else {
                builder.environment().put("JAVA_TOOL_OPTIONS", rest);
            }
        }
    }

    /** A method's name, without the class where glue might name any of several. */
    static String canonical(Call call) {
        boolean plain = call.receiver() != null && Values.isJdk(call.receiver()) || call.receiver() instanceof Throwable;
        String name = call.node.name.equals("length") ? "size" : call.node.name.equals("orElseThrow") && call.inputs.size() == 1 ? "get" : call.node.name;
        return plain && call.node.owner.matches("java/(util|lang)/[^/]*|.*Exception") || call.receiver() instanceof Throwable ? name : call.node.owner.replace('/', '.') + "." + name;
    }

    /** A char or a boolean is an int on the stack; in text it is not. */
    static Term asText(Term term, Type type) {
        if (type.getSort() != Type.CHAR && type.getSort() != Type.BOOLEAN) {
            return term;
        }
        int code = (Integer) term.value;
        String text = type.getSort() == Type.CHAR ? String.valueOf((char) code) : String.valueOf(code != 0);
        return term.is(Term.SYMBOLIC) ? Term.of(type.getClassName(), term).with(text) : Term.constant(text);
    }

    /** The term of a call's result, or null if the call is none of the idioms. */
    static Term result(Call call, Object value) {
        String owner = call.node.owner;
        String name = call.node.name;
        List<Term> in = call.inputs;
        if (!call.operands.isEmpty() && isCucumbers(call.operands.get(0))) {
            call.frame.follower.readTags |= name.contains("Tag");
            return name.matches("get(Name|Id|Uri|Line)") ? new Term("scenario", name, Term.SYMBOLIC | Term.TITLED) : Term.constant(value);
        }
        if (owner.matches("java/lang/(Integer|Long|Short|Byte|Double|Float|Boolean|Character|Number)")
            && (name.equals("valueOf") && !call.node.desc.startsWith("(L") || name.endsWith("Value") && String.valueOf(Values.text(value)).equals(Values.text(in.get(0).value)))) {
            return in.get(0);
        }
        if (owner.equals("java/util/Objects") && name.equals("requireNonNull")) {
            return call.operands.get(0);
        }
        if (name.matches("catch(Throwable|Exception)") && owner.startsWith("org/assertj/")) {
            return call.thrown != null ? call.thrown : Term.of(Term.GUARD, new ArrayList<>(call.answers.values()));
        }
        if (Containers.gathers(call, value)) {
            return Term.constant(value);
        }
        if (name.matches("equals|areEqual") && in.size() == 2) {
            return Term.equal(in.get(0), in.get(1));
        }
        if (name.equals("isEmpty") && in.size() == 1 && owner.matches("java/(lang/String|util/\\w*(List|Set|Map|Collection))")) {
            return Term.equal(Term.of("size", in.get(0)), Term.constant(0));
        }
        if (name.matches("iterator|next") && owner.matches("java/(util|lang)/\\w*(Iter|List|Set|Collection)\\w*") && in.get(0).is(Term.SYMBOLIC)) {
            // Any element stands for all, so that their order does not matter.
            return name.equals("next") ? Term.of("each", in.get(0)).plus(Term.LIVE) : in.get(0);
        }
        Term text = text(call, value);
        return text != null ? text : owner.startsWith("java/net/http/") ? http(call) : null;
    }

    private static Term text(Call call, Object value) {
        String key = call.node.owner.replaceFirst(".*/", "") + "." + call.node.name;
        List<Term> in = call.inputs;
        Type[] types = Type.getArgumentTypes(call.node.desc);
        if (key.matches("StringBu\\w+\\.<init>")) {
            Term start = types.length == 1 && types[0].getSort() == Type.OBJECT ? in.get(0) : Term.constant("");
            call.frame.follower.memory.shadow(value).state = start;
            return Term.of("builder");
        }
        if (key.matches("StringBu\\w+\\.append") && types.length == 1 && types[0].getSort() != Type.ARRAY && !in.get(0).isOp(Term.PEEK)) {
            Term joined = Term.spell(Arrays.asList(asString(in.get(0)), asText(in.get(1), types[0])));
            Containers.become(call.frame, call.operands.get(0), call.frame.decisions.chosen(joined));
            return call.operands.get(0);
        }
        if (!Term.of("", in).is(Term.SYMBOLIC)) {
            return null;
        }
        if (key.matches("StringBu\\w+\\.toString|URI\\.(create|<init>|toURL|toString)|URL\\.<init>|String\\.toString") && in.size() == 1) {
            return in.get(0);
        }
        if (key.matches("String\\.valueOf|(Integer|Long)\\.toString") && in.size() == 1) {
            return Term.spell(Arrays.asList(types.length == 1 ? asText(in.get(0), types[0]) : in.get(0)));
        }
        if (key.equals("String.concat")) {
            return Term.spell(in);
        }
        return key.matches("String\\.format(ted)?") && in.size() == 2 && in.get(0).isOp(Term.CONSTANT) && in.get(1).isOp("list") ? format(in.get(0).name, in.get(1).kids) : null;
    }

    /** A builder's state has the builder for its value. */
    private static Term asString(Term state) {
        return state.isOp(Term.CONSTANT) ? Term.constant(state.name) : state;
    }

    private static Term format(String pattern, List<Term> arguments) {
        String[] literals = pattern.split("%[sd]", -1);
        if (literals.length != arguments.size() + 1 || String.join("", literals).contains("%")) {
            return null;
        }
        List<Term> parts = new ArrayList<>();
        for (int i = 0; i < literals.length; i++) {
            parts.add(Term.constant(literals[i]));
            parts.add(i < arguments.size() ? arguments.get(i) : Term.constant(""));
        }
        return Term.spell(parts);
    }

    /** Builds a request of the JDK's client as its method, address, body and sorted headers, whatever the order of the calls. */
    private static Term http(Call call) {
        String name = call.node.name;
        List<Term> in = call.inputs;
        if (call.node.owner.endsWith("$BodyPublishers") && name.matches("ofString|noBody") && in.size() < 2) {
            return Term.of("body", in.isEmpty() ? Term.constant("") : in.get(0));
        }
        Term none = Term.of("body", Term.constant(""));
        if (call.node.owner.endsWith("HttpRequest") && name.equals("newBuilder") && in.size() < 2) {
            return Term.of(REQUEST, Term.constant("GET"), in.isEmpty() ? Term.NULL : in.get(0), none);
        }
        if (call.node.getOpcode() == Opcodes.INVOKESTATIC || !in.get(0).isOp(REQUEST)) {
            return null;
        }
        List<Term> parts = new ArrayList<>(in.get(0).kids);
        if (name.equals("uri")) {
            parts.set(1, in.get(1));
        } else if (name.matches("GET|POST|PUT|DELETE|HEAD|method")) {
            parts.set(0, name.equals("method") ? in.get(1) : Term.constant(name));
            parts.set(2, name.matches("POST|PUT|method") ? in.get(in.size() - 1) : none);
        } else if (name.equals("header")) {
            parts.add(Term.of("=", in.get(1).isOp(Term.CONSTANT) ? Term.constant(in.get(1).name.toLowerCase(Locale.ROOT)) : in.get(1), in.get(2)));
            parts.subList(3, parts.size()).sort(Comparator.comparing(header -> header.kid(0).shape()));
        } else if (!name.matches("build|timeout")) {
            return null;
        }
        Term request = Term.of(REQUEST, parts);
        if (!name.equals("build")) {
            Containers.become(call.frame, call.operands.get(0), call.frame.decisions.chosen(request));
        }
        return request;
    }

    /** The event of a call that sends a request. It may drop from the inputs what makes no difference. */
    static Event request(Call call, String name, List<Term> inputs) {
        if (inputs.size() == 3 && inputs.get(1).isOp(REQUEST) && inputs.get(1).kid(0).isOp(Term.CONSTANT)) {
            if (!mentions(inputs.get(0), "cookieHandler|authenticator|followRedirects|proxy|sslContext", 0) && !inputs.get(0).isOp(Term.SOURCE) || isPlainClient(inputs.get(0).value)) {
                inputs.remove(0);
            }
            name = inputs.get(inputs.size() - 2).kid(0).name;
        }
        boolean safe = name.matches("GET|HEAD|.*\\.(get|head|getFor\\w+)") || call.node.name.equals("perform") && mentions(inputs.get(1), "get", 0);
        return new Event("http", name, safe ? "safe" : "derive");
    }

    private static boolean isPlainClient(Object client) {
        try {
            Class<?> type = Class.forName("java.net.http.HttpClient");
            return client != null && client.getClass().getName().startsWith("jdk.internal.") && type.getMethod("followRedirects").invoke(client).toString().equals("NEVER")
                && !((java.util.Optional<?>) type.getMethod("cookieHandler").invoke(client)).isPresent()
                && !((java.util.Optional<?>) type.getMethod("authenticator").invoke(client)).isPresent();
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    private static boolean mentions(Term term, String methods, int depth) {
        return term.op.matches(".*\\.(" + methods + ")") || depth < 30 && !term.kids.isEmpty() && mentions(term.kid(0), methods, depth + 1);
    }
}
