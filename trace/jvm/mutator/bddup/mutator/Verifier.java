package bddup.mutator;

import org.pitest.classinfo.ClassByteArraySource;

/** Has the JVM verify a class, in a loader that is then dropped. No class is initialised, so none of its code runs. */
final class Verifier extends ClassLoader {
    private final ClassByteArraySource classFiles;

    private Verifier(ClassByteArraySource classFiles) {
        super(ClassLoader.getPlatformClassLoader());
        this.classFiles = classFiles;
    }

    static boolean accepts(String name, byte[] bytes, ClassByteArraySource classFiles) {
        try {
            // The JVM links a class before it lists any of its members.
            new Verifier(classFiles).defineClass(name, bytes, 0, bytes.length).getConstructors();
            return true;
        } catch (UnsupportedClassVersionError e) {
            return true; // the tests have a newer JVM than this one
        } catch (VerifyError | ClassFormatError e) {
            return false;
        } catch (LinkageError e) {
            return true; // a class is missing, with or without mutants
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = classFiles.getBytes(name).orElseThrow(() -> new ClassNotFoundException(name));
        return defineClass(name, bytes, 0, bytes.length);
    }
}
