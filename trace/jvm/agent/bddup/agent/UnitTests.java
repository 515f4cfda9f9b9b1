package bddup.agent;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/** Knows the test classes that start no Cucumber. In a rerun it disables them, however the build has chosen them. */
final class UnitTests {
    private static final Pattern SUITES = read(Stream.setting("BDDUP_SUITES"));
    private static final String TESTNG = "Lorg/testng/annotations/";
    private static final Pattern TESTS = Pattern.compile(
        "Lorg/(junit|testng)/[\\w/]*(Test|TestFactory|TestTemplate|Before|After|BeforeEach|AfterEach);");
    private static final Pattern OF_SUITE = Pattern.compile("[Cc]ucumber|Suite;|/(Before|After)Test;");

    private static Pattern read(String file) {
        try {
            return file == null ? null : Pattern.compile(Stream.read(file));
        } catch (IOException e) {
            return null; // all tests run
        }
    }

    /** Whether a class file holds nothing but unit tests. */
    static boolean isOne(byte[] bytes) {
        return hasTests(bytes) && !mayServeCucumber(bytes);
    }

    static boolean hasTests(byte[] bytes) {
        return TESTS.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find();
    }

    static boolean mayServeCucumber(byte[] bytes) {
        return OF_SUITE.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find();
    }

    /** Makes a method tell when it starts and ends, and reports whether it could. */
    static boolean mark(ClassNode owner, MethodNode method) {
        InsnList enter = Bytecode.ran(owner, method);
        enter.insert(Bytecode.hook("enterTest", "()V"));
        return Bytecode.surround(owner, method, enter, "leaveTest");
    }

    static boolean leavesOut(String name) {
        return SUITES != null && !SUITES.matcher(name.replaceFirst("\\$.*", "") + ".class").matches();
    }

    /** The JVM passes over an annotation whose class is not there. */
    static ClassNode disable(ClassNode node) {
        if (leavesOut(node.name)) {
            annotate(node, "Lorg/junit/Ignore;");
            annotate(node, "Lorg/junit/jupiter/api/Disabled;");
            // A runner would inherit TestNG's from a base class.
            if (has(node.visibleAnnotations, TESTNG + "Test;")
                || node.methods.stream().anyMatch(method -> has(method.visibleAnnotations, TESTNG + "Test;"))) {
                annotate(node, TESTNG + "Ignore;");
            }
        }
        return node;
    }

    private static void annotate(ClassNode node, String type) {
        if (!has(node.visibleAnnotations, type)) {
            node.visitAnnotation(type, true);
        }
    }

    private static boolean has(List<AnnotationNode> annotations, String type) {
        return annotations != null && annotations.stream().anyMatch(annotation -> annotation.desc.equals(type));
    }
}
