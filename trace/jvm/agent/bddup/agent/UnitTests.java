package bddup.agent;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** In a rerun, disables the test classes that start no Cucumber, however the build has chosen them. */
final class UnitTests {
    private static final Pattern SUITES = read(Stream.setting("BDDUP_SUITES"));
    private static final String TESTNG = "Lorg/testng/annotations/";

    private static Pattern read(String file) {
        try {
            return file == null ? null : Pattern.compile(Stream.read(file));
        } catch (IOException e) {
            return null; // all tests run
        }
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
