package bddup.mutator;

import org.pitest.mutationtest.engine.gregor.MethodInfo;
import org.pitest.mutationtest.engine.gregor.MethodMutatorFactory;
import org.pitest.mutationtest.engine.gregor.MutationContext;
import org.pitest.reloc.asm.MethodVisitor;
import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.Type;

/**
 * Drops an assignment to a field, once its object or class is set up. None of pitest's default mutants leaves state
 * from one scenario to the next, as a forgotten reset does, and its optional mutator passes over static fields.
 */
final class DroppedAssignment implements MethodMutatorFactory {
    @Override
    public MethodVisitor create(MutationContext context, MethodInfo method, MethodVisitor next) {
        if (method.isConstructor() || "<clinit>".equals(method.getName())) {
            return next;
        }
        return new MethodVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                // Fields that a compiler adds have a dollar in their name. Kotlin's own hold local variables.
                boolean assigns = (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)
                    && !name.contains("$") && !owner.startsWith("kotlin/");
                if (!assigns || !context.shouldMutate(context.registerMutation(DroppedAssignment.this, name))) {
                    super.visitFieldInsn(opcode, owner, name, descriptor);
                    return;
                }
                super.visitInsn(Type.getType(descriptor).getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
                if (opcode == Opcodes.PUTFIELD) {
                    super.visitInsn(Opcodes.POP);
                }
            }
        };
    }

    @Override
    public String getGloballyUniqueId() {
        return getClass().getName();
    }

    @Override
    public String getName() {
        return "DROPPED_ASSIGNMENT";
    }
}
