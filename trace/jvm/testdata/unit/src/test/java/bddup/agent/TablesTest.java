package bddup.agent;

import static bddup.agent.Tests.equal;

import bddup.agent.Identity.Rule;
import bddup.agent.asm.Opcodes;
import bddup.agent.asm.Type;
import bddup.agent.asm.commons.AnalyzerAdapter;
import bddup.agent.asm.tree.ClassNode;
import bddup.agent.asm.tree.InsnNode;
import bddup.agent.asm.tree.MethodInsnNode;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shop.Shop;

public class TablesTest implements Opcodes {
    public void eachRowNamesOneMethodAndItsOwnOperands() {
        Set<String> methods = new HashSet<>();
        Set<Rule> unused = EnumSet.allOf(Rule.class);
        for (Identity row : Identity.ALL) {
            String method = row.owner + "." + row.name + row.descriptor;
            equal(true, methods.add(method) && !method.contains("*"), method);
            unused.remove(row.rule);
            row.operands.stream().filter(word -> word.matches("\\*?\\d")).forEach(word -> equal(true,
                Integer.parseInt(word.replace("*", "")) <= Type.getArgumentTypes(row.descriptor).length, method));
        }
        equal(Set.of(), unused, "rules without a row");
    }

    public void aRowHoldsForASubtypeOnlyIfTheReceiverIsCertain() {
        MethodInsnNode size = new MethodInsnNode(INVOKEVIRTUAL, "java/util/ArrayList", "size", "()I");
        equal(null, Identity.of(size, null), "an unknown receiver");
        equal(Rule.TAKE, Identity.of(size, ArrayList.class).rule, "a list");
        equal(null, Identity.of(size, Shop.class), "another class");
    }

    public void theTypesOfResultsAreThoseThatAsmComputes() {
        Map<Object, Type> types =
            Map.of(INTEGER, Type.INT_TYPE, FLOAT, Type.FLOAT_TYPE, LONG, Type.LONG_TYPE, DOUBLE, Type.DOUBLE_TYPE);
        for (int opcode = IALOAD; opcode <= DCMPG; opcode++) {
            boolean gives = opcode <= SALOAD && opcode != AALOAD || opcode >= IADD && opcode != IINC;
            if (opcode >= INEG && opcode <= DNEG || opcode >= I2B && opcode <= I2S) { // they keep their operand's type
                char kept = opcode <= DNEG ? "IJFD".charAt(opcode - INEG) : 'I';
                equal(Type.getType("" + kept), GlueRewriter.result(new InsnNode(opcode)), opcode);
            } else if (gives) {
                AnalyzerAdapter asm = new AnalyzerAdapter("T", ACC_STATIC, "m", "()V", null);
                asm.stack.addAll(List.of("", "", "", ""));
                asm.visitInsn(opcode);
                asm.stack.removeIf(type -> !types.containsKey(type));
                equal(types.get(asm.stack.get(0)), GlueRewriter.result(new InsnNode(opcode)), opcode);
            }
        }
    }

    public void aClassHasTheRoleOfItsPlace() throws Exception {
        File root = Files.createTempDirectory(new File("").toPath(), "roles").toFile();
        String[][] cases = {
            {"target/classes", "", "PRODUCTION"}, {"target/classes", "io/cucumber/java/en/When", "GLUE"},
            {"target/test-classes", "", "GLUE"}, {"build/classes/kotlin/main", "", "PRODUCTION"},
            {"build/classes/java/acceptance", "", "GLUE"}, {"out", "", "PRODUCTION"}, {"out", "org/junit/Test", "GLUE"},
            {"buildSrc/build/classes/java/main", "", "LIBRARY"}, {"repository/a.jar", "io/cucumber/java", "LIBRARY"},
        };
        for (String[] row : cases) {
            File place = new File(root, row[0]);
            (row[0].endsWith(".jar") ? root : place).mkdirs();
            equal(row[2], Roles.define("a/B", place.toURI().toURL(), row[1].getBytes()).name(), List.of(row));
        }
    }

    public void theProjectsClassesAreListedBeforeTheyLoad() {
        List<String> names = Roles.ownClasses(getClass().getClassLoader());
        equal(true, names.contains("shop/Shop$Filled"), "production");
        equal(false, names.contains("bddup/agent/asm/Type"), "a library");
    }

    public void aMethodCountsAsTheGenericOneThatItImplements() {
        ClassNode shop = Tests.load(Shop.class);
        var method = Classes.method(shop, "compareTo", "(Lshop/Shop;)I");
        Map<String, Object> described = new Function(shop, method, Shop.class.getClassLoader()).describe();
        equal("java.lang.Comparable java.lang.Object", described.get("overrides") + " " + described.get("params"), "");
    }
}
