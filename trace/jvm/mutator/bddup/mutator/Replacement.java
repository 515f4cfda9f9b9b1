package bddup.mutator;

import java.lang.reflect.Proxy;
import org.objectweb.asm.tree.*;
import org.pitest.mutationtest.engine.gregor.ClassInfo;
import org.pitest.mutationtest.engine.gregor.MethodInfo;
import org.pitest.mutationtest.engine.gregor.MethodMutatorFactory;
import org.pitest.mutationtest.engine.gregor.MutationContext;
import org.pitest.reloc.asm.Label;
import org.pitest.reloc.asm.MethodVisitor;
import org.pitest.reloc.asm.Opcodes;

/** Shows one instruction to a mutator of pitest, and records what that writes in its place. */
final class Replacement extends MethodVisitor {
    private final InsnList code = new InsnList();
    private final AbstractInsnNode original;

    private Replacement(AbstractInsnNode original) {
        super(Opcodes.ASM9);
        this.original = original;
    }

    static InsnList of(AbstractInsnNode original, MethodMutatorFactory mutator, ClassNode owner, MethodNode method) {
        ClassInfo type = new ClassInfo(owner.access, owner.name, owner.superName);
        MethodInfo info = new MethodInfo().withOwner(type).withAccess(method.access).withMethodName(method.name)
            .withMethodDescriptor(method.desc);
        Replacement replacement = new Replacement(original);
        replacement.show(mutator.create(alwaysMutating(type), info, replacement));
        return replacement.code;
    }

    private static MutationContext alwaysMutating(ClassInfo type) {
        return (MutationContext) Proxy.newProxyInstance(Replacement.class.getClassLoader(),
            new Class<?>[] {MutationContext.class}, (proxy, asked, arguments) ->
                asked.getName().equals("shouldMutate") ? true : asked.getName().equals("getClassInfo") ? type : null);
    }

    /** The mutators have a copy of ASM under another name, so the instruction cannot show itself. */
    private void show(MethodVisitor mutator) {
        if (original instanceof JumpInsnNode) {
            mutator.visitJumpInsn(original.getOpcode(), new Label());
        } else if (original instanceof IincInsnNode) {
            mutator.visitIincInsn(((IincInsnNode) original).var, ((IincInsnNode) original).incr);
        } else if (original instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) original;
            mutator.visitMethodInsn(call.getOpcode(), call.owner, call.name, call.desc, call.itf);
        } else if (original instanceof FieldInsnNode) {
            FieldInsnNode field = (FieldInsnNode) original;
            mutator.visitFieldInsn(field.getOpcode(), field.owner, field.name, field.desc);
        } else {
            mutator.visitInsn(original.getOpcode());
        }
    }

    @Override
    public void visitInsn(int opcode) {
        code.add(new InsnNode(opcode));
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        code.add(new JumpInsnNode(opcode, ((JumpInsnNode) original).label));
    }

    @Override
    public void visitIincInsn(int variable, int increment) {
        code.add(new IincInsnNode(variable, increment));
    }

    @Override
    public void visitLdcInsn(Object value) {
        code.add(new LdcInsnNode(value));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        code.add(new MethodInsnNode(opcode, owner, name, descriptor, isInterface));
    }
}
