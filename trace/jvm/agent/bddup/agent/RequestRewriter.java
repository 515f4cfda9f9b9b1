package bddup.agent;

import bddup.agent.Exchange.Kind;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Makes HTTP clients and browser drivers tell of requests. Those serve only ranking, so a class
 * that cannot be rewritten, or a method that a version lacks, is passed over in silence.
 */
final class RequestRewriter implements ClassFileTransformer, Opcodes {
    private static final String SPRING = "org/springframework/";
    private static final String SPRING_CLIENT = SPRING + "http/client/";
    private static final String WEB_TEST_CLIENT = SPRING + "test/web/reactive/server/";
    private static final String SELENIUM = "org/openqa/selenium/";

    /** The methods of a class that are hooked. */
    private static final class Point {
        final Kind kind;
        /** A regular expression for the start of a name and descriptor. */
        final String methods;

        Point(Kind kind, String methods) {
            this.kind = kind;
            this.methods = methods;
        }
    }

    private final Map<String, Point> points = new HashMap<>();

    RequestRewriter() {
        add(Kind.APACHE, "execute\\(", "org/apache/http/impl/client/DefaultRequestDirector"); // REST Assured's
        add(Kind.APACHE, "doExecute\\(", "org/apache/http/impl/client/InternalHttpClient",
            "org/apache/hc/client5/http/impl/classic/InternalHttpClient");
        add(Kind.OKHTTP, "getResponseWithInterceptorChain", "okhttp3/RealCall", "okhttp3/internal/connection/RealCall");
        add(Kind.JDK, "send(Async)?\\(", "jdk/internal/net/http/HttpClientFacade");
        add(Kind.PUBLISHER, "of(String|ByteArray)\\(", "java/net/http/HttpRequest$BodyPublishers");
        add(Kind.MOCK_MVC, "doFilter\\(", SPRING + "mock/web/MockFilterChain");
        add(Kind.WEB_TEST_CLIENT, "exchange\\(", WEB_TEST_CLIENT + "DefaultWebTestClient$DefaultRequestBodyUriSpec");
        add(Kind.WIRETAP, "write(AndFlush)?With\\(", WEB_TEST_CLIENT + "WiretapConnector$WiretapClientHttpRequest");
        add(Kind.REST_TEMPLATE, "doExecute\\(", SPRING + "web/client/RestTemplate");
        add(Kind.HEADERS, "execute\\(", SPRING_CLIENT + "AbstractClientHttpRequest");
        add(Kind.WRITE, "copy\\((\\[B|Ljava/lang/String;)", SPRING + "util/StreamUtils");
        add(Kind.WRITE, "write\\(\\[BII", SPRING + "util/StreamUtils$NonClosingOutputStream");
        add(Kind.POOLED_WRITE, "write\\(\\[B", SPRING_CLIENT + "OutputStreamPublisher$OutputStreamSubscription");
        for (String client : "Abstract Simple HttpComponents Jdk Jetty OkHttp3 Reactor ReactorNetty".split(" ")) {
            add(Kind.STATUS, "get(Raw)?StatusCode\\(", SPRING_CLIENT + client + "ClientHttpResponse");
        }
        add(Kind.BROWSER, "(get|getTitle|getCurrentUrl|findElements?|execute)\\(",
            SELENIUM + "remote/RemoteWebDriver", SELENIUM + "htmlunit/HtmlUnitDriver");
        add(Kind.BROWSER, "(click|sendKeys|clear|submit|getText|get(Dom)?Attribute|getDomProperty|findElements?"
            + "|is(Displayed|Enabled|Selected))\\(",
            SELENIUM + "remote/RemoteWebElement", SELENIUM + "htmlunit/HtmlUnitWebElement");
    }

    private void add(Kind kind, String methods, String... classes) {
        for (String name : classes) {
            points.put(name, new Point(kind, methods));
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        Point point = points.get(name);
        if (point == null) {
            return null;
        }
        // If this throws, the JVM takes the class as it is.
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        for (MethodNode method : node.methods) {
            if ((method.name + method.desc).matches(point.methods + ".*") && !Bytecode.isUntouchable(method)) {
                hook(node, method, point.kind);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return writer.toByteArray();
    }

    private static void hook(ClassNode owner, MethodNode method, Kind kind) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (Bytecode.isReturn(node.getOpcode())) {
                boolean gives = node.getOpcode() == ARETURN || node.getOpcode() == IRETURN;
                InsnList code = Bytecode.list(Bytecode.op(gives ? DUP : ACONST_NULL));
                code.add(Bytecode.box(gives ? Type.getReturnType(method.desc) : Bytecode.REFERENCE));
                code.add(leave());
                method.instructions.insertBefore(node, code);
            }
        }
        InsnList enter = listener("ENTER");
        enter.add(new LdcInsnNode(kind.name() + " " + method.name));
        enter.add(Bytecode.arguments(method));
        enter.add(accept("BiConsumer", Bytecode.OBJECT + Bytecode.OBJECT));
        LabelNode start = new LabelNode();
        enter.add(start);
        method.instructions.insert(enter);

        LabelNode handler = new LabelNode();
        method.instructions.add(handler);
        if ((owner.version & 0xFFFF) >= V1_6) {
            method.instructions.add(new FrameNode(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(Bytecode.op(DUP));
        method.instructions.add(leave());
        method.instructions.add(Bytecode.op(ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    /** Takes the result, or what was thrown, from the stack. */
    private static InsnList leave() {
        InsnList code = listener("LEAVE");
        code.add(Bytecode.list(Bytecode.op(SWAP), accept("Consumer", Bytecode.OBJECT)));
        return code;
    }

    /** Pushes a field of Exchange. It goes by reflection, since the JDK's classes cannot see the agent's. */
    private static InsnList listener(String field) {
        String loader = "java/lang/ClassLoader";
        return Bytecode.list(new MethodInsnNode(INVOKESTATIC, loader, "getSystemClassLoader", "()L" + loader + ";"),
            new LdcInsnNode("bddup.agent.Exchange"),
            new MethodInsnNode(INVOKEVIRTUAL, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"),
            new LdcInsnNode(field),
            new MethodInsnNode(INVOKEVIRTUAL, "java/lang/Class", "getField",
                "(Ljava/lang/String;)Ljava/lang/reflect/Field;"),
            Bytecode.op(ACONST_NULL),
            new MethodInsnNode(INVOKEVIRTUAL, "java/lang/reflect/Field", "get",
                "(" + Bytecode.OBJECT + ")" + Bytecode.OBJECT));
    }

    private static AbstractInsnNode accept(String type, String parameters) {
        return new MethodInsnNode(INVOKEINTERFACE, "java/util/function/" + type, "accept", "(" + parameters + ")V");
    }
}
