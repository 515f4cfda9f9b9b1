package desk;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;

/** Reads the private fields of what it is given. */
public class Archive {
    public static void store(Object anything) throws IOException {
        new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(anything);
    }

    public static void trace(Object inner) throws ReflectiveOperationException {
        Class<?> type = inner.getClass();
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
        Object outer = lookup.findVarHandle(type, "this$0", type.getEnclosingClass()).get(inner);
        lookup.findVarHandle(outer.getClass(), "text", String.class).get(outer);
    }

    public static void index(Object anything, int depth) throws IllegalAccessException {
        for (Field field : depth == 0 ? new Field[0] : anything.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            index(field.get(anything), depth - 1);
        }
    }
}
