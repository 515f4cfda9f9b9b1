package bddup.mutator;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Puts pitest's mutants into classes, for the agent that has started it. It runs none of the project's code.
 *
 * <p>The agent sends the name of a class, its folder or jar, and its file. This program then asks for any other
 * class files by name, and gets each, or no bytes. After an empty name it sends the answer: a warning, which may be
 * empty, and the new class file. Texts are in DataOutput's form, and bytes follow their count.
 */
public final class Main {
    private final DataInputStream in = new DataInputStream(System.in);
    private final DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private final Map<String, Optional<byte[]>> classFiles = new HashMap<>();

    private Main() {}

    /** Takes the file that lists the project's sources. */
    public static void main(String[] arguments) throws IOException {
        System.setOut(System.err);
        try {
            new Main().serve(new Sources(Path.of(arguments[0])));
        } catch (EOFException e) {
            return; // the suite has ended
        }
    }

    private void serve(Sources sources) throws IOException {
        while (true) {
            String name = in.readUTF();
            String location = in.readUTF();
            List<String> warnings = new ArrayList<>();
            byte[] mutated = new Schemata(name, receive(), this::classFile, warnings::add).build(sources, location);
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            new DataOutputStream(answer).writeUTF(String.join("; ", warnings));
            answer.write(mutated);
            out.writeUTF("");
            out.writeInt(answer.size());
            answer.writeTo(out);
            out.flush();
        }
    }

    private Optional<byte[]> classFile(String name) {
        return classFiles.computeIfAbsent(name.replace('.', '/') + ".class", file -> {
            try {
                out.writeUTF(file);
                out.flush();
                return Optional.of(receive()).filter(bytes -> bytes.length > 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private byte[] receive() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
