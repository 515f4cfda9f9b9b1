package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** A lambda or a method reference that glue has made. */
final class Lambda {
    final InvokeDynamicInsnNode node;
    final List<Term> captured;
    /** Null for a method reference. */
    final Code body;
    private final Code maker;

    Lambda(Code maker, InvokeDynamicInsnNode node, List<Term> captured) {
        this.maker = maker;
        this.node = node;
        this.captured = captured;
        this.body = Region.lambdaBody(maker, node);
    }

    /** The glue method that it runs, or null. */
    Code target() {
        Handle target = (Handle) node.bsmArgs[1];
        return Code.resolve(Classes.load(target.getOwner(), maker.loader), target.getName(), target.getDesc());
    }

    Region region() {
        return new Region(maker, node);
    }

    /** Whether a call of it goes straight to its body, without boxing or unboxing on the way. */
    boolean isDirect() {
        return body != null && body.method.desc.endsWith(((Type) node.bsmArgs[2]).getDescriptor().substring(1));
    }

    /** The terms of its body's parameters. */
    List<Term> bind(List<Term> arguments) {
        List<Term> all = new ArrayList<>(captured);
        all.addAll(arguments);
        return all;
    }
}
