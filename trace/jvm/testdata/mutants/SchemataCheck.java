package bddup.mutator;

import bddup.Json;
import bddup.agent.Switch;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Supplier;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;

/** Prints what becomes of the classes in the folder "classes". The oracle is pitest, which builds one for each mutant. */
public class SchemataCheck implements Opcodes {
    static final Map<String, byte[]> PLAIN = new TreeMap<>();
    static final ClassByteArraySource FILES = name -> {
        try (InputStream jdk = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return Optional.ofNullable(jdk == null ? PLAIN.get(name.replace('/', '.')) : jdk.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    };

    public static void main(String[] arguments) throws Exception {
        for (File file : new File("classes/shop").listFiles()) {
            PLAIN.put("shop." + file.getName().replace(".class", ""), Files.readAllBytes(file.toPath()));
        }
        compareWithPitest();
        report("Old", generate("Old", V1_4, 1, false));
        report("Long", generate("Long", V11, 6000, false));
        report("Broken", generate("Broken", V11, 1, true));
    }

    static void compareWithPitest() throws Exception {
        Map<String, byte[]> woven = new HashMap<>();
        for (String name : PLAIN.keySet()) {
            woven.put(name, weave(name, PLAIN.get(name)));
        }
        String plain = run(PLAIN, "");
        System.out.println("alike without a mutant: " + run(woven, "").equals(plain));
        List<String> reached = Files.readAllLines(Path.of(System.getenv("BDDUP_REACHED")));
        for (String type : PLAIN.keySet()) {
            List<String> ours = new ArrayList<>();
            for (String name : names(woven.get(type))) {
                Map<String, Object> mutant = Json.map(Json.read(name));
                String result = run(woven, name);
                ours.add(mutant.get("line") + " " + result);
                String fate = result.equals("endless") ? result : result.equals(plain) ? "survives" : "killed";
                System.out.printf("%s:%s %s: %s => %s: %s%s%n", mutant.get("file"), mutant.get("line"),
                    mutant.get("kind"), mutant.get("before"), mutant.get("after"), fate,
                    reached.contains(name) ? "" : ", not reached");
            }
            for (MutationDetails mutant : Pitest.mutants(type, FILES)) {
                Map<String, byte[]> one = new HashMap<>(PLAIN);
                one.put(type, new GregorMutater(FILES, method -> true, Pitest.MUTATORS)
                    .getMutation(mutant.getId()).getBytes());
                String endless = mutant.getLineNumber() + " endless"; // pitest's class has no limit
                boolean isIncrement = mutant.getMutator().contains("Increments");
                if (!ours.remove(isIncrement ? endless : mutant.getLineNumber() + " " + run(one, ""))) {
                    System.out.println("DIFFERS from " + mutant);
                }
            }
            ours.forEach(extra -> System.out.println("DIFFERS in " + extra));
        }
    }

    static byte[] weave(String name, byte[] bytes) throws IOException {
        return new Schemata(name, bytes, FILES, System.out::println).build(new Sources(Path.of("sources.json")), "");
    }

    static Set<String> names(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        Set<String> names = new LinkedHashSet<>();
        type.methods.forEach(method -> method.instructions.forEach(node -> {
            if (node instanceof LdcInsnNode constant && constant.cst.toString().startsWith("{")) {
                names.add(constant.cst.toString());
            }
        }));
        return names;
    }

    static ClassLoader loader(Map<String, byte[]> classes) {
        return new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) {
                return defineClass(name, classes.get(name), 0, classes.get(name).length);
            }
        };
    }

    static String run(Map<String, byte[]> classes, String mutant) throws Exception {
        Switch.start(mutant, 10_000);
        try {
            return (String) ((Supplier<?>) loader(classes).loadClass("shop.Sample").getConstructor().newInstance()).get();
        } catch (RuntimeException | Error e) {
            return Switch.isEndless() ? "endless" : e.getClass().getName();
        }
    }

    /** A class whose method "small" negates a number once, and whose method "other" does so many times. */
    static byte[] generate(String name, int version, int times, boolean broken) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(version, ACC_PUBLIC, "shop/" + name, null, "java/lang/Object", null);
        writer.visitSource("Sample.java", null);
        Map.of("small", 1, "other", times).forEach((method, count) -> {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, method, broken ? "(F)I" : "(I)I", null, null);
            Label start = new Label();
            code.visitLabel(start);
            code.visitLineNumber(method.equals("small") ? 2 : 3, start);
            code.visitVarInsn(ILOAD, 0);
            for (int i = 0; i < count; i++) {
                code.visitInsn(INEG);
            }
            code.visitInsn(IRETURN);
            code.visitMaxs(0, 0);
        });
        return writer.toByteArray();
    }

    static void report(String name, byte[] bytes) throws Exception {
        byte[] woven = weave("shop." + name, bytes);
        List<Object> results = new ArrayList<>();
        for (String mutant : names(woven)) {
            Switch.start(mutant, 0);
            results.add(loader(Map.of("shop." + name, woven)).loadClass("shop." + name).getMethod("small", int.class)
                .invoke(null, 5));
        }
        results.sort(Comparator.comparing(Object::toString));
        System.out.println(name + " gives " + results);
    }
}
